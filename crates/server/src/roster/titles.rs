//! The words by which columns and rows are known. Each list is in the form of [`plain`], the likeliest word first.

use std::cmp::Reverse;

use super::table::Row;

/// How far down the column titles may stand.
pub const MOST_ROWS_ABOVE: usize = 50;

pub const IDS: &str =
    "studentid studentnumber studentno idnumber sisuserid id matriculationnumber userid username login
    studentidnumber studentnr studentnum studentcode orgdefinedid sid netid sisloginid loginid rollnumber rollno
    registrationnumber matrikelnummer matrikelnr matrnr matnr schülernummer schülerid idnummer benutzername anmeldename
    numéroétudiant numérodétudiant nétudiant numérodidentification matricule identifiant matrícula númerodeid matricola
    studentnummer 学籍番号 学生番号 生徒番号 学生id idナンバ ユーザ名 ユーザー名 学号 學號 学籍号 用户名 학번";
/// These number the rows of one list, so they are taken only as a last resort.
pub const ROLL_CALL_NUMBERS: &str = "出席番号 座號";
pub const EMAILS: &str = "email emailaddress mail studentemail emailadresse mailadresse courriel adressedecourriel
    adresseemail correo correoelectrónico direccióndecorreo メールアドレス メール 電子メール 邮箱 电子邮箱 电子邮件 電子郵件 이메일";
pub const FULL_NAMES: &str = "fullname studentname name student displayname vollständigername nomcomplet nom
    nombrecompleto nombre nome naam 氏名 名前 学生氏名 生徒氏名 学生名 姓名 学生姓名 學生姓名 이름 성명";
pub const FIRST_NAMES: &str = "firstname givenname forename first givennames vorname vornamen prénom voornaam 名 名字";
pub const LAST_NAMES: &str = "lastname familyname surname last nachname familienname nomdefamille apellidos apellido
    cognome sobrenome achternaam 姓 姓氏 苗字";
/// Under these titles, the family name is said first.
pub const LEADING_LAST_NAMES: &str = "姓 姓氏 苗字";
pub const SECTIONS: &str = "section sections sectionname class group groups period klasse gruppe gruppen classe groupe
    grupo sección クラス 組 セクション グループ 班级 班級 分组 분반";
/// What exports write in the rows that are about the assignments or the whole class.
pub const LABELS: &str = "pointspossible manualposting date points classaverage average total totals sum möglichepunkte
    datum punkte kursdurchschnitt durchschnitt summe gesamt 配点 日付 点数 平均 合計 满分 日期 分数 合计";
/// The student that Canvas adds to a course for its teacher to try things as.
pub const TEST_STUDENTS: &str = "studenttest teststudent";
pub const CANVAS_TITLES: &str = "sisuserid sisloginid";

/// A title in lower case, without spaces or marks.
pub fn plain(title: &str) -> String {
    title.to_lowercase().replace('#', "number").replace(|letter: char| !letter.is_alphanumeric(), "")
}

pub fn is_among(words: &str, text: &str) -> bool {
    let text = plain(text);
    words.split_whitespace().any(|word| word == text)
}

/// The columns that have one of these titles, the likeliest first.
pub fn find(words: &str, titles: &[String]) -> Vec<usize> {
    let titles: Vec<_> = titles.iter().map(|title| plain(title)).collect();
    words.split_whitespace().filter_map(|word| titles.iter().position(|title| title == word)).collect()
}

/// How many kinds of title a row has, of those that tell a student.
pub fn count_known(cells: &[String]) -> usize {
    let kinds = [IDS, ROLL_CALL_NUMBERS, EMAILS, FULL_NAMES, FIRST_NAMES, LAST_NAMES];
    kinds.iter().filter(|words| !find(words, cells).is_empty()).count()
}

/// The row near the top that has the most known titles, if any has one.
pub fn likeliest_row(rows: &[Row]) -> Option<&Row> {
    let counted = rows.iter().take(MOST_ROWS_ABOVE).map(|row| (count_known(&row.cells), row));
    counted.filter(|(count, _)| *count > 0).min_by_key(|(count, _)| Reverse(*count)).map(|(_, row)| row)
}
