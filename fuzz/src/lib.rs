//! What the targets share.

/// An input's first file, and what follows a line `====`, which is the file that the first names as `a`.
/// There is none if a number has from three to seven digits: as a size, that would be slow but not refused.
pub fn files(input: &[u8]) -> Option<(&[u8], &[u8])> {
    const DIVIDER: &[u8] = b"\n====\n";
    let mut numbers = input.split(|byte| !byte.is_ascii_digit());
    if numbers.any(|digits| (3..=7).contains(&digits.iter().skip_while(|&&digit| digit == b'0').count())) {
        return None;
    }
    let end = input.windows(DIVIDER.len()).position(|part| part == DIVIDER);
    Some(end.map_or((input, &[]), |end| (&input[..end], &input[end + DIVIDER.len()..])))
}
