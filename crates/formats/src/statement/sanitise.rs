//! The last step for every statement: only what is listed here reaches a page.

use std::sync::LazyLock;

use ammonia::Builder;

const HTML: &str = "a abbr b blockquote br caption center cite code dd del details dfn div dl dt em figcaption figure \
    h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q rp rt ruby s samp small span strike strong sub summary sup \
    table tbody td tfoot th thead tr tt u ul var wbr";

const MATHML: &str = "math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot mrow \
    ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder munderover";

const MATHML_ATTRIBUTES: &str = "accent accentunder columnspan depth display displaystyle form height largeop \
    linethickness lspace mathcolor mathvariant maxsize minsize movablelimits notation rowspan rspace scriptlevel \
    stretchy symmetric voffset width";

const ATTRIBUTES: [(&str, &str); 6] = [
    ("a", "href"),
    ("img", "src alt width height"),
    ("ol", "start type"),
    ("td", "colspan rowspan"),
    ("th", "colspan rowspan scope"),
    ("details", "open"),
];

/// What the page's style sheet knows. Any other class could dress a statement as a part of the page.
const CLASSES: &str = "left center right bold italic small-caps plain picture illustration footnote-definition \
    tight-left tight-right border-left border-right border-top";

static SANITISER: LazyLock<Builder> = LazyLock::new(|| {
    let words = str::split_ascii_whitespace;
    let tags = || words(HTML).chain(words(MATHML));
    let attributes = ATTRIBUTES.into_iter().chain(words(MATHML).map(|tag| (tag, MATHML_ATTRIBUTES)));
    let mut builder = Builder::default();
    builder
        .tags(tags().collect())
        .clean_content_tags(["script", "style", "annotation", "annotation-xml", "svg", "template"].into())
        .tag_attributes(attributes.map(|(tag, names)| (tag, words(names).collect())).collect())
        .allowed_classes(tags().map(|tag| (tag, words(CLASSES).collect())).collect())
        .url_schemes(["http", "https", "mailto", "data"].into())
        .attribute_filter(|_, attribute, value| {
            // A browser reads `<image>` as `<img>`, so not every picture has been through `layout`.
            let is_local = value.starts_with("data:image/") || !value.contains([':', '/', '\\']);
            let is_allowed = if attribute == "src" { is_local } else { !value.starts_with("data:") };
            is_allowed.then_some(value.into())
        });
    builder
});

pub fn clean(html: &str) -> String {
    SANITISER.clean(html).to_string().replace(" class=\"\"", "").replace("<p></p>", "").trim().into()
}
