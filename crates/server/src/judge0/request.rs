//! A request to run a program, checked field by field as Judge0 does.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, STANDARD_PAD_INDIFFERENT};
use bytes::Bytes;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

pub const MOST_EXTRACTED_BYTES: u64 = 10 << 20;
const MOST_EXTRACTED_FILES: usize = 1000;

/// A figure that a request may set.
pub struct Limit {
    pub name: &'static str,
    least: f64,
    pub default: f64,
    pub most: f64,
}

/// Times are in seconds and sizes in KiB. The last four are met by every run, which is one process
/// with a large stack that always does the same.
pub const LIMITS: &[Limit] = &[
    Limit { name: "cpu_time_limit", least: 0.0, default: 5.0, most: 20.0 },
    Limit { name: "wall_time_limit", least: 1.0, default: 30.0, most: 30.0 },
    Limit { name: "memory_limit", least: 2048.0, default: 128_000.0, most: 2_048_000.0 },
    Limit { name: "max_file_size", least: 0.0, default: 1024.0, most: 4096.0 },
    Limit { name: "cpu_extra_time", least: 0.0, default: 0.0, most: 5.0 },
    Limit { name: "stack_limit", least: 0.0, default: 64_000.0, most: 128_000.0 },
    Limit { name: "max_processes_and_or_threads", least: 1.0, default: 1.0, most: 120.0 },
    Limit { name: "number_of_runs", least: 1.0, default: 1.0, most: 20.0 },
];
/// These can only be off.
pub const REFUSED_SWITCHES: &[&str] = &["enable_network", "redirect_stderr_to_stdout"];
/// These make no difference to a single process.
pub const IDLE_SWITCHES: &[&str] =
    &["enable_per_process_and_thread_time_limit", "enable_per_process_and_thread_memory_limit"];

/// A figure as Judge0 writes it, without a fraction if it has none.
pub fn number(figure: f64) -> Value {
    if figure.fract() == 0.0 { (figure as i64).into() } else { figure.into() }
}

/// Any bytes, which are stored as base64.
#[derive(Clone, Default)]
pub struct Binary(pub Bytes);

impl Serialize for Binary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&STANDARD.encode(&self.0))
    }
}

impl<'de> Deserialize<'de> for Binary {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(STANDARD.decode(String::deserialize(deserializer)?).map_err(serde::de::Error::custom)?.into()))
    }
}

/// What to run, and how.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunRequest {
    pub language: String,
    pub language_id: u64,
    pub source_code: Binary,
    pub stdin: Option<Binary>,
    pub expected_output: Option<Binary>,
    /// A zip.
    pub additional_files: Option<Binary>,
    pub compiler_options: Option<String>,
    pub command_line_arguments: Option<String>,
    /// Each of [`LIMITS`], by name.
    pub limits: BTreeMap<String, f64>,
}

/// What is wrong, by field.
pub type Faults = BTreeMap<&'static str, Vec<String>>;

struct Reader<'a> {
    fields: &'a Map<String, Value>,
    faults: Faults,
}

impl Reader<'_> {
    fn fault(&mut self, name: &'static str, fault: impl Into<String>) {
        self.faults.entry(name).or_default().push(fault.into());
    }

    /// Judge0's clients send numbers and text for each other, and empty text for nothing.
    fn text(&self, name: &str) -> Option<String> {
        match self.fields.get(name)? {
            Value::Null => None,
            Value::String(text) => Some(text.clone()).filter(|text| !text.is_empty()),
            other => Some(other.to_string()),
        }
    }

    fn bytes(&mut self, name: &'static str, base64: bool) -> Option<Binary> {
        let text = self.text(name)?;
        if !base64 {
            return Some(Binary(text.into()));
        }
        let decoded = STANDARD_PAD_INDIFFERENT.decode(text.split_ascii_whitespace().collect::<String>());
        Some(Binary(decoded.inspect_err(|_| self.fault(name, "is not base64")).unwrap_or_default().into()))
    }

    fn words(&mut self, name: &'static str) -> Option<String> {
        self.text(name).inspect(|text| {
            if shlex::split(text).is_none() {
                self.fault(name, "has a quotation mark that is not closed");
            }
        })
    }

    fn limit(&mut self, &Limit { name, least, default, most }: &Limit) -> f64 {
        let figure = self.text(name).map_or(default, |text| text.trim().parse().unwrap_or(f64::NAN));
        if !(least..=most).contains(&figure) {
            self.fault(name, format!("must be a number from {least} to {most}"));
        }
        figure
    }
}

impl RunRequest {
    pub fn read(fields: &Map<String, Value>, base64: bool) -> Result<Self, Faults> {
        let mut reader = Reader { fields, faults: Faults::new() };
        let id = reader.text("language_id");
        let language_id = id.as_ref().and_then(|id| id.trim().parse().ok()).unwrap_or_default();
        let language = language_with(language_id);
        if language.is_none() {
            let fault = id.map_or("can't be blank".into(), |id| format!("language with id {id:.20} doesn't exist"));
            reader.fault("language_id", fault);
        }
        let source_code = reader.bytes("source_code", base64);
        if source_code.is_none() {
            reader.fault("source_code", "can't be blank");
        }
        let expects_nothing = fields.get("expected_output").is_some_and(|text| text == "");
        let request = Self {
            language: language.map(|language| language.id.clone()).unwrap_or_default(),
            language_id,
            source_code: source_code.unwrap_or_default(),
            stdin: reader.bytes("stdin", base64),
            expected_output: reader.bytes("expected_output", base64).or(expects_nothing.then(Binary::default)),
            additional_files: reader.bytes("additional_files", true),
            compiler_options: reader.words("compiler_options"),
            command_line_arguments: reader.words("command_line_arguments"),
            limits: LIMITS.iter().map(|limit| (limit.name.into(), reader.limit(limit))).collect(),
        };
        let takes_options = |step: &wasmjudge_core::language::Step| step.args.iter().any(|arg| arg == "{options}");
        if request.compiler_options.is_some() && language.is_some_and(|found| !found.compile.iter().any(takes_options))
        {
            reader.fault("compiler_options", "can be set only for a compiled language");
        }
        if let Err(error) = request.files() {
            reader.fault("additional_files", format!("cannot be unpacked: {error}"));
        }
        for name in REFUSED_SWITCHES.iter().chain(&["callback_url"]) {
            if reader.text(name).is_some_and(|value| !matches!(value.as_str(), "false" | "0")) {
                reader.fault(name, format!("{name} is not supported by this server"));
            }
        }
        if reader.faults.is_empty() { Ok(request) } else { Err(reader.faults) }
    }

    /// To Judge0 a limit of 0 is none, so that gives the most that may be asked for.
    pub fn limit(&self, name: &str) -> f64 {
        let most = LIMITS.iter().find(|limit| limit.name == name).map(|limit| limit.most);
        self.limits.get(name).copied().filter(|figure| *figure > 0.0).or(most).unwrap_or_default()
    }

    /// The contents of `additional_files`, by path.
    pub fn files(&self) -> anyhow::Result<BTreeMap<String, Bytes>> {
        let (mut files, mut room) = (BTreeMap::new(), MOST_EXTRACTED_BYTES);
        let Some(Binary(zip)) = &self.additional_files else { return Ok(files) };
        let mut archive = zip::ZipArchive::new(Cursor::new(zip))?;
        anyhow::ensure!(archive.len() <= MOST_EXTRACTED_FILES, "it has more than {MOST_EXTRACTED_FILES} files");
        for index in 0..archive.len() {
            let file = archive.by_index(index)?;
            let Some(path) = file.enclosed_name().filter(|_| file.is_file()) else { continue };
            let mut contents = Vec::new();
            let size = file.take(room + 1).read_to_end(&mut contents)? as u64;
            anyhow::ensure!(size <= room, "it holds more than {} MiB", MOST_EXTRACTED_BYTES >> 20);
            room -= size;
            files.insert(path.to_string_lossy().replace('\\', "/"), contents.into());
        }
        Ok(files)
    }
}

/// Judge0 has an id for each version of each compiler. Here they all mean the one that there is.
pub fn language_with(id: u64) -> Option<&'static wasmjudge_core::Language> {
    wasmjudge_core::Language::by_alias(wasmjudge_packs::languages(), "judge0", &id.to_string())
}
