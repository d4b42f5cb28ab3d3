use crate::check;

#[test]
fn numbers_and_characters_mean_what_the_options_say() {
    for (text, options, wanted) in [
        ("0,1\n1,0\n", "", "!pass --walls value:N,N (the file holds 0, 1)"),
        ("0,1\n2,3\n", "walls value:1,3", ".#/.#"),
        ("01\n23\n", "walls value:1,3", ".#/.#"),
        ("\u{feff}0;1.0;\r\n-1;12;\r\n\r\n", "walls value:1,-1", ".#/#."),
        ("0,10\n0.5,inf\n", "walls value:0; costs value", "#10/0.5#"),
        ("0,10\n", "costs value", "!a weight is a number above 0"),
        ("0,1\n", "legend 0=2,1=wall", "2#"),
        ("0,1\n0,2\n", "legend 0=2,1=wall", r#"!line 2: unknown tile "2" in column 2"#),
        ("0,1\n0\n", "walls value:1", "!line 2: this row has 1 tiles, but the first row has 2"),
        ("about 0,0\n0,1\n", "walls value:1", r#"!line 1: unknown tile "about""#),
        ("grass,rock\nrock,grass\n", "legend grass=1,rock=wall", ".#/#."),
        ("Marsh map\nTT~\n.3=\n", "legend T=wall,~=4,==2", "##4/.32"),
        (".3T\n", "walls value:T", ".3#"),
        (" | \n   \n", "legend space=1,|=wall", ".#./..."),
        ("height 1\nwidth 3\nmap\nSW@\n", "legend S=3,W=5", "35#"),
        ("..\n", "walls layer:a", "!--walls layer:a doesn't apply"),
    ] {
        check(text, options, wanted);
    }
}

#[test]
fn a_line_that_names_the_separator_is_no_row() {
    check("sep=;\n0;1;0;0\n0;0;0;0\n", "walls value:1", ".#../....");
}
