//! Finds and orders names as a reader would, whatever their capitals, accents and punctuation.

use unicode_normalization::UnicodeNormalization;

/// A name in small letters, with no accents or apostrophes. Names are ordered by this.
pub fn plain(name: &str) -> String {
    let mut plain = String::with_capacity(name.len());
    let unmarked = name.nfkd().filter(|letter| !matches!(letter, '\u{300}'..='\u{36f}'));
    for letter in unmarked.nfc().flat_map(char::to_lowercase) {
        match letter {
            '\'' | '’' | '‘' | '`' | 'ʼ' | 'ʻ' => {}
            // Unicode does not take these apart.
            'æ' => plain += "ae",
            'œ' => plain += "oe",
            'ß' => plain += "ss",
            'þ' => plain += "th",
            'ð' | 'đ' => plain.push('d'),
            'ı' => plain.push('i'),
            'ł' => plain.push('l'),
            'ø' => plain.push('o'),
            'ς' => plain.push('σ'),
            _ => plain.push(letter),
        }
    }
    plain
}

/// Its words, in that form.
pub fn words(name: &str) -> Vec<String> {
    plain(name)
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}

/// Whether a text has each of these [`words`], in any order.
pub fn has_all(text: &str, sought: &[String]) -> bool {
    let own = words(text);
    // Chinese, Japanese and Korean names are written both with a space and without.
    let (spaced, joined) = (own.join(" "), own.concat());
    sought.iter().all(|word| if word.is_ascii() { &spaced } else { &joined }.contains(word.as_str()))
}
