//! Limits on XML, which its parser lacks.

use crate::Error;
use crate::text::line_at;

/// The parser recurses, so deeper nesting could overflow the stack.
const MAX_DEPTH: usize = 100;

/// The parser compares each attribute with all those before it.
const MAX_ATTRIBUTES: usize = 100;

/// Goes from tag to tag. What is malformed is left for the parser to tell.
pub fn check(text: &str) -> Result<(), Error> {
    let (mut depth, mut rest) = (0_usize, text);
    while let Some((_, tag)) = rest.split_once('<') {
        let fault = |cause: String| Err(Error::at(line_at(text, text.len() - tag.len()), cause));
        let asides = [("!--", "-->"), ("![CDATA[", "]]>"), ("?", "?>")];
        if let Some((inside, end)) =
            asides.iter().find_map(|&(start, end)| Some((tag.strip_prefix(start)?, end)))
        {
            rest = inside.split_once(end).unwrap_or_default().1;
            continue;
        }
        let (length, attributes) = measure(tag);
        if tag.starts_with('!') && tag[length..].starts_with('[') {
            // An entity could stand for any amount of text.
            return fault("the doctype holds declarations, which Tiled doesn't write".into());
        } else if attributes > MAX_ATTRIBUTES {
            return fault(format!("an element's attributes are past the limit of {MAX_ATTRIBUTES}"));
        } else if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with('!') && !tag[..length].ends_with('/') {
            depth += 1;
        }
        if depth > MAX_DEPTH {
            return fault(format!("elements are nested past the limit of {MAX_DEPTH}"));
        }
        rest = &tag[length..];
    }
    Ok(())
}

/// The bytes before a tag's `>` or a doctype's `[`, and how many quoted values lie among them.
fn measure(tag: &str) -> (usize, usize) {
    let (mut quote, mut values) = (None, 0);
    let end = tag.bytes().position(|byte| {
        match (quote, byte) {
            (None, b'"' | b'\'') => (quote, values) = (Some(byte), values + 1),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && matches!(byte, b'>' | b'[')
    });
    (end.unwrap_or(tag.len()), values)
}
