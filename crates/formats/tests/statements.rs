//! Statements in each notation, as a page gets them.

use bytes::Bytes;
use wasmjudge_formats::statement::{Reason, Statement, StatementError, render};

const FILES: [(&str, &str); 9] = [
    ("statement/cave.jpg", "jpeg"),
    ("statement/My Tree.PNG", "png"),
    ("statement/other/cave.jpg", "another jpeg"),
    ("statement/plan.pdf", "pdf"),
    ("statement/route.svg", "<svg/>"),
    ("statement/part.tex", r"\textbf{part}"),
    ("statement/loop.tex", r"\input{loop}"),
    ("statement/example.01", "? 1 2\n"),
    ("data/secret/1.in", "secret"),
];

fn try_render(extension: &str, contents: impl AsRef<[u8]>) -> Result<Statement, StatementError> {
    let (path, contents) = (format!("statement/problem.{extension}"), Bytes::copy_from_slice(contents.as_ref()));
    let other = |wanted: &str| FILES.iter().find(|(name, _)| *name == wanted).map(|(_, text)| Bytes::from(*text));
    render(&path, &|wanted| if wanted == path { Some(contents.clone()) } else { other(wanted) })
}

#[track_caller]
fn rendered(extension: &str, text: &str) -> Statement {
    try_render(extension, text).unwrap()
}

/// Each text gives this HTML, apart from line breaks, and no warning.
#[track_caller]
fn assert_renders(extension: &str, rows: &[(&str, &str)]) {
    for (text, expected) in rows {
        let Statement { html, warnings, .. } = rendered(extension, text);
        assert_eq!((html.replace('\n', "").as_str(), warnings), (*expected, vec![]), "for {text}");
    }
}

#[test]
fn markdown() {
    assert_renders(
        "md",
        &[
            ("# Title\n\nText\n\n## Input", "<p>Text</p><h2>Input</h2>"),
            ("# Input\n\n## Part\n\n# Output", "<h2>Input</h2><h3>Part</h3><h2>Output</h2>"),
            ("$a_i$ for $5 or $6", "<p><math><msub><mi>a</mi><mi>i</mi></msub></math> for $5 or $6</p>"),
            ("$$x$$", "<p><math display=\"block\"><mi>x</mi></math></p>"),
            ("`$x$`\n\n{{nextsample}}", "<p><code>$x$</code></p>"),
            ("<div align=center>\n$x$\n</div>", "<div class=\"center\"><math><mi>x</mi></math></div>"),
            (
                "| a |\n|--:|\n| 1 |",
                "<table><thead><tr><th class=\"right\">a</th></tr></thead>\
                 <tbody><tr><td class=\"right\">1</td></tr></tbody></table>",
            ),
        ],
    );
    assert_eq!(rendered("md", "# The *best* title\n\nText").title.as_deref(), Some("The best title"));
}

#[test]
fn latex_text() {
    assert_renders(
        "tex",
        &[
            ("\\problemname{T}\none % note\n  two%\n three\n\nfour", "<p>one twothree</p><p>four</p>"),
            ("``a'' `b' 1--2 --- <<c>> \\texttt{--x 'y'}", "<p>“a” ‘b’ 1–2 — «c» <code>--x 'y'</code></p>"),
            (r#"\"o\'{e}\c c\aa{} \ss\%\&\~{}"#, "<p>o\u{308}e\u{301}c\u{327}å ß%&amp;~</p>"),
            ("{\\bf a\n\nb \\it c} d", "<p><strong>a</strong></p><p><strong>b <em>c</em></strong> d</p>"),
            (r"\section*{In}\subsection{Sub}a\\[2mm]b", "<h2>In</h2><h3>Sub</h3><p>a<br>b</p>"),
            (r"\verb|<%{| \verb!#!", "<p><code>&lt;%{</code> <code>#</code></p>"),
            ("\\begin{verbatim}\n $a$ % b\n\\end{verbatim}", "<pre><code> $a$ % b</code></pre>"),
            (r"a\footnote{b}", "<p>a<sup>1</sup></p><div class=\"footnote-definition\"><sup>1</sup> b</div>"),
            (
                r"\href{https://example.org/a%20b#c}{d}",
                "<p><a href=\"https://example.org/a%20b#c\" rel=\"noopener noreferrer\">d</a></p>",
            ),
            (r"\input{part} \vspace*{1cm}\noindent x", "<p><strong>part</strong> x</p>"),
        ],
    );
}

#[test]
fn latex_structure() {
    assert_renders(
        "tex",
        &[
            (
                r"\begin{itemize} \item a \begin{enumerate}\item b\end{enumerate} \item[--] c \end{itemize}",
                "<ul><li>a<ol><li>b</li></ol></li><li class=\"plain\">– c</li></ul>",
            ),
            (
                r"\begin{tabular}{|p{2cm}|r|} \hline a \& b & 1 \\ \hline \multicolumn{2}{c}{d} \\ \hline \end{tabular}",
                "<table><tbody><tr><td>a &amp; b</td><td class=\"right\">1</td></tr>\
                 <tr><td class=\"center\" colspan=\"2\">d</td></tr></tbody></table>",
            ),
            (
                r"\ref{f}\begin{figure}[h]\includegraphics[width=.5\textwidth]{cave}\caption{C}\label{f}\end{figure}",
                "<p>1</p><figure><img width=\"50%\" src=\"cave.jpg\" alt=\"\"><figcaption>1. C</figcaption></figure>",
            ),
            (
                r"\illustration{.3}{My Tree}{By me}",
                "<figure class=\"illustration\"><img src=\"my-tree.png\" alt=\"\"><figcaption>By me</figcaption></figure>",
            ),
        ],
    );
}

#[test]
fn latex_macros_and_maths() {
    assert_renders(
        "tex",
        &[
            (r"\newcommand{\most}{9}$\most$ \(x\)", "<p><math><mn>9</mn></math> <math><mi>x</mi></math></p>"),
            (r"\newcommand\pair[2][a]{(#1,#2)}\pair{b}\pair[c]{d}", "<p>(a,b)(c,d)</p>"),
            (r"\def\twice#1{#1#1}\twice{\twice x}\renewcommand{\twice}{y}\twice", "<p>xxxxy</p>"),
            (r"\def\go{\begin{quote}}\def\stop{\end{quote}}\go a\stop b", "<blockquote>a</blockquote><p>b</p>"),
            (r"$a$$b$", "<p><math><mi>a</mi></math><math><mi>b</mi></math></p>"),
            (r"\begin{equation}\label{e}x\end{equation}", "<p><math display=\"block\"><mi>x</mi></math></p>"),
        ],
    );
    let usual = [
        r"$1 \le n \leqslant 10^{5}, 100\,000, a \bmod b \pmod{7}, \lfloor \frac{n}{2} \rfloor \ldots$",
        r"$\mbox{if } x \textrm{ or } \texttt{abc} \textbf{b} \mathrm{d} {\rm e} {\bf f} \operatorname{lcm}$",
        r"$\binom{n}{k} \sum\limits_{i=1}^n \overline{ab} \oplus \not= \% \{ \} a' 1~000 \lt \gt$",
        r"\[ f(n) = \begin{cases} 1 & \text{if $n = 0$} \\ n & \text{otherwise} \end{cases} \]",
        r"\begin{align} a &= b \\ c &= d \nonumber \end{align}",
        r"\begin{eqnarray*} a &=& b \end{eqnarray*}",
        r"$$\left(\begin{array}{l|r} 1 & 2 \end{array}\right) \begin{pmatrix} 1 \\ 2 \end{pmatrix}$$",
        r"${\tt abc} {\it x} {\cal O}(n) {n \choose k} {a \over b} \emph{x} \textsc{y} 90^\circ$",
    ];
    for formula in usual {
        let Statement { html, warnings, .. } = rendered("tex", formula);
        assert!(
            warnings.is_empty() && html.contains("<math") && !html.contains(" style=") && !html.contains('$'),
            "{warnings:?} {html}"
        );
    }
}

#[test]
fn polygon_latex_keeps_only_the_example_of_an_interactive_problem() {
    let statement = |section| {
        format!(
            "\\begin{{problem}}{{T}}{{standard input}}{{standard output}}{{1 second}}{{64 megabytes}}\n\n\
             \\t{{a}}\n\\{section}\nb\n\\Example\n\
             \\begin{{example}}\\exmpfile{{example.01}}{{../data/secret/1.in}}%\n\\end{{example}}\\end{{problem}}"
        )
    };
    assert_renders("tex", &[(&statement("InputFile"), "<p><code>a</code></p><h2>Input</h2><p>b</p>")]);
    let Statement { html, title, .. } = rendered("tex", &statement("Interaction"));
    assert!(html.contains("? 1 2") && !html.contains("secret"), "{html}");
    assert_eq!(title.as_deref(), Some("T"));
}

#[test]
fn html() {
    assert_renders(
        "html",
        &[
            (
                "<HTML><HEAD><TITLE>T</TITLE><SCRIPT>a = '$$$'</SCRIPT></HEAD><DIV class=problem-statement>\
                 <DIV class=header><DIV class=title>T</DIV><DIV class=time-limit><DIV>limit</DIV>1 s</DIV></DIV>\
                 <DIV class=section-title>Input</DIV>$ $$$a&lt;b$$$ <SPAN class=tex-font-style-tt>c</SPAN>\
                 <DIV class=sample-tests><DIV><PRE>1</PRE></DIV></DIV></DIV>",
                "<div><div></div><h2>Input</h2>$ <math><mi>a</mi><mo>&lt;</mo><mi>b</mi></math> <code>c</code></div>",
            ),
            (r"\(a\) $5 and $6 <code>$b$</code>", "<math><mi>a</mi></math> $5 and $6 <code>$b$</code>"),
            (&"<p>a".repeat(500), &"<p>a</p>".repeat(500)),
        ],
    );
}

#[test]
fn text_and_pdf() {
    assert_renders("txt", &[("a < b $c$\n", "<pre class=\"plain\">a &lt; b $c$</pre>")]);
    let Statement { pdf, assets, .. } = rendered("PDF", "%PDF");
    assert_eq!((pdf.as_deref(), assets), (Some("problem.pdf"), vec![("problem.pdf".into(), "%PDF".into())]));
}

#[test]
fn only_pictures_and_pdfs_of_the_package_are_published() {
    let text = "![](cave.jpg) ![](./cave.jpg) ![](other/cave.jpg) ![](My%20Tree.PNG) ![p](plan.pdf) ![](route.svg) \
                ![gone](gone.png) ![](../../statement/cave.jpg) [s](../data/secret/1.in) ![](../data/secret/1.in)";
    let Statement { html, assets, warnings, .. } = rendered("md", text);
    let names: Vec<_> = assets.iter().map(|(name, _)| name.as_str()).collect();
    assert_eq!(names, ["cave.jpg", "1-cave.jpg", "my-tree.png", "plan.pdf"]);
    for part in ["href=\"plan.pdf\"", "src=\"data:image/svg+xml;base64,", "[gone]"] {
        assert!(html.contains(part), "{part} in {html}");
    }
    assert_eq!(warnings.len(), 4, "{warnings:?}");
    assert!(!rendered("tex", r"\input{../data/secret/1.in}").html.contains("secret"));
}

#[test]
fn nothing_runs_or_loads_from_elsewhere() {
    let link = "<a class=\"picture\" href=\"https://example.org/a.png\" rel=\"noopener noreferrer\">A</a>";
    assert_renders(
        "html",
        &[
            ("<img src='https://example.org/a.png' alt=A>", link),
            ("<img src='//example.org/a.png' alt=A>", link),
            ("<image src='https://example.org/a.png'>", "<img>"),
            ("<img src=cave.jpg srcset='https://example.org/a.png' onerror=a()>", "<img src=\"cave.jpg\" alt=\"\">"),
            ("<script>a()</script><style>b{}</style><iframe src=c></iframe><svg><script>d</script></svg>", ""),
            ("<p id=app class=verdict style='position:fixed' onclick=a()>b</p>", "<p>b</p>"),
            ("<a href=' javascript:a()'>b</a>", "<a rel=\"noopener noreferrer\">b</a>"),
            ("<a href='data:text/html,a'>b</a>", "<a rel=\"noopener noreferrer\">b</a>"),
            ("<form action=a><input name=b></form><base href='https://example.org/'>", ""),
        ],
    );
    assert!(!rendered("md", r"$\href{javascript:a()}{b}$").html.contains("href=\"j"));
}

#[test]
fn what_is_not_understood_stays_readable_and_is_reported() {
    let Statement { html, warnings, .. } = rendered("tex", r"\shiny{a} $\frac{<}$");
    assert_eq!(html, r"<p>a <code>\frac {&lt;}</code></p>");
    assert_eq!(warnings, [r#"unknown command "\shiny""#, r#"cannot typeset the formula "\frac {<}""#]);
}

#[test]
fn however_it_was_saved() {
    for (extension, text) in [("md", "# T\n\nå\n\n    b\n"), ("tex", "å % c\n\nb\n"), ("txt", "å\nb\n")] {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        for saved in [format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes(), utf16] {
            assert_eq!(try_render(extension, saved), try_render(extension, text));
        }
    }
    let error = try_render("md", b"\xe5").unwrap_err();
    assert_eq!(error.to_string(), "the statement statement/problem.md is not valid text; save it as UTF-8");
}

#[test]
fn limits() {
    let rows = [
        ("tex", r"\def\a{\a}\a".into(), Reason::EndlessExpansion),
        ("tex", r"\def\a#1{\a{#1#1}}\a x".into(), Reason::EndlessExpansion),
        ("tex", r"\input{loop}".into(), Reason::EndlessExpansion),
        ("tex", "{".repeat(5000), Reason::TooDeep),
        ("tex", r"\begin{center}".repeat(500), Reason::TooDeep),
        ("md", ">".repeat(5000), Reason::TooDeep),
        ("md", format!("${}x{}$", r"\sqrt{".repeat(1000), "}".repeat(1000)), Reason::TooDeep),
        ("html", "<div></b>".repeat(5000), Reason::TooDeep),
        ("html", (0..50_000).fold("<a".into(), |tag: String, n| tag + &format!(" a{n}")), Reason::TagTooLong),
        ("txt", " ".repeat(3 << 20), Reason::TooLong),
        ("docx", String::new(), Reason::UnknownKind),
    ];
    for (extension, text, reason) in rows {
        assert_eq!(try_render(extension, &text).err().map(|error| error.reason), Some(reason), "{text:.40}");
    }
    for length in [64, 65, 8000, 100_000] {
        assert_eq!(rendered("html", &format!(r"\({}\)", "{".repeat(length))).warnings.len(), 1);
    }
}
