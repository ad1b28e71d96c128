//! A glossary in many scripts, as in `ключ = λόγος «文章» ;`, folded to the lengths of its parts.

#[inline]
pub fn word(text: &str) -> u64 {
    text.len() as u64
}

#[inline]
pub fn quotation(text: &str) -> u64 {
    !word(text)
}
