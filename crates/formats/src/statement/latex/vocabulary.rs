//! The commands that need no more than a table.

use super::writer::{Font, TYPEWRITER};

const SMALL_CAPS: Font = "span class=\"small-caps\"";

/// The font of a command's argument.
pub fn font(command: &str) -> Option<Font> {
    Some(match command {
        "textbf" => "strong",
        "emph" | "textit" | "textsl" => "em",
        "texttt" | "t" => TYPEWRITER,
        "underline" | "uline" => "u",
        "sout" | "st" => "s",
        "textsc" => SMALL_CAPS,
        "textsuperscript" => "sup",
        "textsubscript" => "sub",
        _ => return None,
    })
}

/// The font that a command sets for the rest of its group.
pub fn font_switch(command: &str) -> Option<Font> {
    Some(match command {
        "bf" | "bfseries" => "strong",
        "em" | "it" | "itshape" | "sl" | "slshape" => "em",
        "tt" | "ttfamily" => TYPEWRITER,
        "sc" | "scshape" => SMALL_CAPS,
        _ => return None,
    })
}

/// The combining character that a command puts on the next letter.
pub fn accent(command: &str) -> Option<char> {
    Some(match command {
        "`" => '\u{300}',
        "'" => '\u{301}',
        "^" => '\u{302}',
        "~" => '\u{303}',
        "=" => '\u{304}',
        "u" => '\u{306}',
        "." => '\u{307}',
        "\"" => '\u{308}',
        "r" => '\u{30a}',
        "H" => '\u{30b}',
        "v" => '\u{30c}',
        "d" => '\u{323}',
        "c" => '\u{327}',
        "k" => '\u{328}',
        _ => return None,
    })
}

pub fn symbol(command: &str) -> Option<&str> {
    Some(match command {
        "#" | "$" | "%" | "&" | "_" | "{" | "}" | " " | "LaTeX" | "TeX" => command,
        "," | "thinspace" => "\u{202f}",
        ";" | ":" | "enspace" => "\u{2002}",
        "quad" => "\u{2003}",
        "qquad" => "\u{2003}\u{2003}",
        "space" | "hfill" => " ",
        "dots" | "ldots" | "textellipsis" => "…",
        "textbackslash" => "\\",
        "textasciitilde" => "~",
        "textasciicircum" => "^",
        "textasciigrave" => "`",
        "textunderscore" => "_",
        "textbar" => "|",
        "textless" => "<",
        "textgreater" => ">",
        "textbraceleft" => "{",
        "textbraceright" => "}",
        "textquotesingle" => "'",
        "textquotedbl" => "\"",
        "textquoteleft" | "lq" => "‘",
        "textquoteright" | "rq" => "’",
        "textquotedblleft" => "“",
        "textquotedblright" => "”",
        "guillemotleft" | "guillemetleft" => "«",
        "guillemotright" | "guillemetright" => "»",
        "textendash" => "–",
        "textemdash" => "—",
        "textvisiblespace" => "␣",
        "textbullet" => "•",
        "textdegree" | "degree" => "°",
        "texttimes" => "×",
        "textdollar" => "$",
        "euro" | "texteuro" => "€",
        "pounds" | "textsterling" => "£",
        "copyright" | "textcopyright" => "©",
        "textregistered" => "®",
        "texttrademark" => "™",
        "checkmark" => "✓",
        "slash" => "/",
        "dag" => "†",
        "S" => "§",
        "P" => "¶",
        "aa" => "å",
        "AA" => "Å",
        "ae" => "æ",
        "AE" => "Æ",
        "oe" => "œ",
        "OE" => "Œ",
        "o" => "ø",
        "O" => "Ø",
        "l" => "ł",
        "L" => "Ł",
        "ss" => "ß",
        "dh" => "ð",
        "DH" => "Ð",
        "th" => "þ",
        "TH" => "Þ",
        "i" => "ı",
        _ => return None,
    })
}

/// Commands that concern only paper or the samples, by the arguments that go with them (see `Cursor::skip`).
/// An argument that is not listed stays, as text.
const IGNORED: [(&str, &str); 7] = [
    (
        "",
        "- / ! @ noindent indent centering raggedright raggedleft hline toprule midrule bottomrule smallskip medskip \
         bigskip newpage clearpage pagebreak nopagebreak nobreak allowbreak vfill relax protect maketitle sloppy xspace \
         tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf rmfamily sffamily normalfont \
         upshape textrm textsf textup textmd textnormal text mbox hbox fbox centerline arraybackslash nextsample \
         remainingsamples displaysample makeatletter makeatother",
    ),
    ("{", "label vspace hspace phantom cline pagestyle thispagestyle graphicspath scalebox plainproblemname"),
    ("[{", "documentclass usepackage color textcolor colorbox cellcolor rowcolor captionsetup parbox rotatebox"),
    ("{{", "setlength addtolength setcounter addtocounter resizebox multirow"),
    ("[[", "makebox framebox"),
    ("[{{", "rule"),
    ("{{{", "definecolor"),
];

pub fn ignored_arguments(command: &str) -> Option<&'static str> {
    let lists = |(_, commands): &(&str, &str)| commands.split_ascii_whitespace().any(|other| other == command);
    IGNORED.into_iter().find(lists).map(|(arguments, _)| arguments)
}

/// The heading that one of Polygon's commands stands for, in the language that names the statement's folder.
pub fn polygon_heading(command: &str, folder: &str) -> Option<&'static str> {
    let [english, russian, chinese, japanese] = match command {
        "InputFile" => ["Input", "Входные данные", "输入", "入力"],
        "OutputFile" => ["Output", "Выходные данные", "输出", "出力"],
        "Interaction" => ["Interaction", "Протокол взаимодействия", "交互", "インタラクション"],
        "Scoring" => ["Scoring", "Система оценки", "评分", "配点"],
        "Constraints" => ["Constraints", "Ограничения", "数据范围", "制約"],
        "Example" | "Examples" => ["Example", "Пример", "样例", "例"],
        "Note" | "Notes" | "Explanation" | "Explanations" => ["Note", "Примечание", "说明", "注記"],
        _ => return None,
    };
    Some(match folder.rsplit('/').next() {
        Some("russian") => russian,
        Some("chinese") => chinese,
        Some("japanese") => japanese,
        _ => english,
    })
}
