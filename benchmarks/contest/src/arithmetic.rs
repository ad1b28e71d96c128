//! Arithmetic on integers that wrap. A program is expressions, each ended by `;`, and its value
//! is theirs, folded with [`mix`](crate::mix).

#[inline]
pub fn number(digits: &[u8]) -> u64 {
    digits.iter().fold(0, |value, digit| add(multiply(value, 10), u64::from(digit - b'0')))
}

#[inline]
pub fn add(left: u64, right: u64) -> u64 {
    left.wrapping_add(right)
}

#[inline]
pub fn subtract(left: u64, right: u64) -> u64 {
    left.wrapping_sub(right)
}

#[inline]
pub fn multiply(left: u64, right: u64) -> u64 {
    left.wrapping_mul(right)
}

#[inline]
pub fn divide(left: u64, right: u64) -> u64 {
    left.checked_div(right).unwrap_or(0)
}

#[inline]
pub fn negate(operand: u64) -> u64 {
    operand.wrapping_neg()
}
