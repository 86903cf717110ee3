//! Personal codes.

use crate::system::random;

/// No two of them look alike in print.
const CODE_LETTERS: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";

/// A code of 80 random bits, such as `k7mq-2xfp-9wtd-hb4r`.
pub fn new_code() -> String {
    code_of(&random::<16>())
}

/// A code with a letter for each of these random bytes.
pub fn code_of(bytes: &[u8]) -> String {
    tidy_code(&bytes.iter().map(|byte| char::from(CODE_LETTERS[usize::from(byte % 32)])).collect::<String>())
}

/// A code as it is stored, however it was typed.
pub fn tidy_code(typed: &str) -> String {
    let letters: Vec<_> = typed.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect();
    letters.chunks(4).map(String::from_iter).collect::<Vec<_>>().join("-")
}
