//! The page itself: the embedded web part, and the entry files that tie it to one catalog.

use std::borrow::Cow;

use rust_embed::RustEmbed;
use serde_json::json;
use wasmjudge_core::{Digest, Fault};

use crate::SiteError;
use crate::catalog::Pieces;
use crate::output::Output;
use crate::pieces::gzip;

/// Enough of a hash to tell versions of one site apart.
const VERSION_DIGITS: usize = 16;

#[derive(RustEmbed)]
#[folder = "$WASMJUDGE_WEB_BUILT"]
struct Web;

/// What differs from one site's shell to another's.
pub(crate) struct Shell<'a> {
    pub title: &'a str,
    pub catalog: &'a Pieces,
    pub server_origin: Option<&'a str>,
    pub pack_notices: &'a str,
}

impl Shell<'_> {
    /// Writes the page's code and makes this version the site. Gives the version's name.
    pub fn write(&self, output: &mut Output) -> Result<String, SiteError> {
        let mut names: Vec<_> = Web::iter().filter(|name| name.starts_with("app/")).collect();
        names.sort();
        let hashes: Vec<_> = names.iter().map(|name| Web::get(name).map(|file| file.metadata.sha256_hash())).collect();
        let app = format!("app/{}", short(Digest::of_value(&(&names, hashes))));
        let mut files = Vec::new();
        for name in &names {
            let (path, contents) = (name.replacen("app", &app, 1), embedded(name)?);
            output.write(&path, &contents)?;
            // Servers that do not compress can send these instead.
            output.write_once(&format!("{path}.gz"), || gzip(&contents))?;
            files.push(path);
        }

        let catalog = json!(self.catalog).to_string();
        let templates = ["index.html", "wasmjudge.js", "service-worker.js"].map(template).into_iter();
        let templates = templates.collect::<Result<Vec<_>, _>>()?;
        let version = short(Digest::of_value(&(&app, &catalog, &templates)));
        let fill = |template: &str| template.replace("{{app}}", &app).replace("{{version}}", &version);
        let page = fill(&templates[0])
            .replace("{{server}}", self.server_origin.unwrap_or_default())
            .replace("{{catalog}}", &escape(&catalog))
            .replace("{{title}}", &escape(self.title));
        let release = json!({ "version": version, "catalog": self.catalog, "files": files });
        let latest = json!({ "version": version, "app": app, "catalog": self.catalog });
        let manifest = json!({
            "name": self.title,
            "start_url": ".",
            "scope": ".",
            "display": "standalone",
            "background_color": "#ffffff",
            "theme_color": "#ffffff",
            "icons": [{ "src": format!("{app}/icon.svg"), "sizes": "any", "type": "image/svg+xml" }],
        });
        output.finish(&[
            ("notices.txt", (template("notices.txt")? + self.pack_notices).into()),
            ("manifest.json", manifest.to_string().into()),
            ("wasmjudge.d.ts", (template("wasmjudge.d.ts")? + &crate::typescript()).into()),
            ("wasmjudge.js", fill(&templates[1]).replace(r#""{{catalog}}""#, &catalog).into()),
            ("index.html", page.into()),
            ("service-worker.js", format!("const RELEASE = {release};\n{}", templates[2]).into()),
            ("version.json", latest.to_string().into()),
        ])?;
        Ok(version)
    }
}

fn short(digest: Digest) -> String {
    format!("{digest:.VERSION_DIGITS$}")
}

fn embedded(name: &str) -> Result<Cow<'static, [u8]>, Fault> {
    let missing = || Fault::new(format!("this wasmjudge was built without its web part: {name} is missing"));
    Web::get(name).map(|file| file.data).ok_or_else(missing)
}

fn template(name: &str) -> Result<String, Fault> {
    embedded(name).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

/// For an element's text or an attribute in double quotes.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
