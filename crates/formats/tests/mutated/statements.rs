use bytes::Bytes;
use regex_lite::Regex;
use wasmjudge_formats::statement::render;

use crate::fuzz;

const LATEX: &str = r#"\newcommand{\pair}[2][a]{(#1, #2)} \def\most{10^{9}} \DeclareMathOperator{\lcm}{lcm}
\begin{problem}{Title}{standard input}{standard output}{1 second}{64 megabytes}
\illustration{.3}{cave}{By \href{https://example.org/a%20b}{\emph{me}}} % note
``Quoted'' -- \"o \pair{b} {\bf bold \verb|x%|} $1 \le n \le \most$\footnote{See \ref{f}.}

\[ f(n) = \begin{cases} \frac{1}{\sqrt[3]{n}} & \text{if $n > 0$} \\ \left( \sum_{i=1}^n x_i' \right) \end{cases} \]
\Interaction \input{part}
\begin{itemize} \item[--] one \begin{enumerate} \item two \end{enumerate} \end{itemize}
\begin{tabular}{|l|p{2cm}|} \hline a & $b$ \\[1mm] \multicolumn{2}{c}{\t{c}} \\ \cline{1-2} \end{tabular}
\begin{figure}[h] \includegraphics[width=0.5\textwidth]{cave.jpg} \caption{C} \label{f} \end{figure}
\begin{align} a &= \lcm(b) \label{e} \\ c &= \begin{array}{l|r} 1 & \overline{2} \end{array} \end{align}
\begin{verbatim}
1 2
\end{verbatim}
\begin{example} \exmpfile{part.tex}{part.tex} \end{example} \end{problem}"#;

const MARKDOWN: &str = "# Title\n\nSome *text*[^1] with $a_i \\le 10^9$, `code` and [a link](cave.jpg 'title').\n\n\
    $$\\binom{n}{k} \\pmod{7} \\color{red} \\mathbb{Z} \\hspace{1em} \\big(\\not= \\underbrace{a}_{b}$$\n\n\
    ## Input\n\n> - one\n>   1. two\n\n![Cave](cave.jpg) ![](https://example.org/a.png) {{nextsample}}\n\n\
    | a | b |\n|:-:|--:|\n| ~~1~~ | <b>2</b> |\n\n```\n1 2\n```\n\n<div align=center>\n$x$\n</div>\n\n[^1]: Note\n";

const HTML: &str = "<!doctype html><HTML><HEAD><TITLE>T</TITLE><SCRIPT src=a.js>b()</SCRIPT><style>p{}</style></HEAD>\
    <DIV class=problem-statement><DIV class=header><DIV class=title>T</DIV><DIV class=time-limit>1 s</DIV></DIV>\
    <P style='text-align:center' onclick='a()'>$$$a &lt; b$$$ \\(c\\) <SPAN class=tex-font-style-tt>d</SPAN><!-- e -->\
    <img src=\"cave.jpg\" alt=f width=10><a href='https://example.org/'>g</a><table><tr><td colspan=2>h<td>i</table>\
    <math><mtext><a href=x>j</a></mtext><mi/></math><svg><image href=cave.jpg /></svg><UL><LI>k<LI>l</UL>\
    <DIV class=sample-tests><PRE>1</PRE></DIV></DIV></HTML>";

const LATEX_WORDS: &str = r"{ } $ $$ \ \\ & % # #1 [ ] ^ _ ~ ' é 中 \item \begin \end \begin{tabular} \begin{center} \pair
    \most \def\most{\most\most} \input{part} \input{problem} \verb \url{ \left( \right) \frac \sqrt{ \text{ \( \[ \over
    \multicolumn{99999999999} \symbol{55296} \footnote{ \includegraphics[width=1e999] \limits \middle| \hline \tag{";

const MARKUP_WORDS: &str = r#"< > </ /> " ' = & &#0; $ $$ $$$ \( * _ ` ``` [ ] ![ ]( | # > - é 中 { } ^ \frac \left( <p> </p>
    <div> </div> <b> <a> <table> <td> <math> <mtext> <svg> <script> <style> <xmp> <noembed> <template> <select> <!--
    --> <![CDATA[ <h1> </h1> <img <image src= href= style= onerror= javascript:a() //example.org/a.png data:text/html,a
    ../../outside.png %2e%2e/ route.svg"#;

#[test]
fn statements() {
    let tag = Regex::new(r#"<([^\s>/]+)((?: [^\s=>]+="[^"]*")*)>"#).unwrap();
    let attribute = Regex::new(r#" ([^\s=]+)="([^"]*)""#).unwrap();
    fuzz::run(1000, |random| {
        let kinds = [("tex", LATEX, LATEX_WORDS), ("md", MARKDOWN, MARKUP_WORDS), ("html", HTML, MARKUP_WORDS)];
        let (extension, seed, words) = random.pick(&kinds);
        let mut text = Vec::from(seed);
        for _ in 0..=random.below(4) {
            random.mutate(&mut text, &words.split_whitespace().chain([" ", "\n", "\n\n"]).collect::<Vec<_>>());
        }
        let text = Bytes::from(String::from_utf8_lossy(&text).into_owned());
        let path = format!("statement/problem.{extension}");
        let read = |wanted: &str| {
            assert!(!wanted.split('/').any(|part| part == ".."), "asked for {wanted}");
            match wanted {
                "statement/cave.jpg" | "statement/route.svg" | "statement/part.tex" => Some("part".into()),
                _ => (wanted == path).then(|| text.clone()),
            }
        };
        let Ok(statement) = render(&path, &read) else { return };
        for found in tag.captures_iter(&statement.html) {
            assert!(!["script", "style", "svg", "iframe", "link", "form"].contains(&&found[1]), "{}", &found[0]);
            for (_, [name, value]) in attribute.captures_iter(&found[2]).map(|pair| pair.extract()) {
                let is_safe = match name {
                    "src" => value.starts_with("data:image/") || !value.contains([':', '/', '\\']),
                    "href" => {
                        ["http:", "https:", "mailto:"].iter().any(|it| value.starts_with(it)) || value == "cave.jpg"
                    }
                    _ => !name.starts_with("on") && !["style", "id", "srcset"].contains(&name),
                };
                assert!(is_safe, "{}", &found[0]);
            }
        }
    });
}
