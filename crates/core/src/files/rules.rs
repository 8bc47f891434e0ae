//! Finding a rule by its name: in folders of rule files, and among the built-in rules.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use super::{Output, read};
use crate::{
    formats::{self, RuleFile, decode, file_stem, printable},
    life::{Rule, RuleError, Table, Topology},
    platform::{folders, in_plain_words},
};

/// The places where a rule is looked for by its name.
#[derive(Clone, Debug)]
pub struct RuleFolders {
    /// The folders whose files outrank the built-in rules.
    own: Vec<PathBuf>,
    /// An installed Golly's folders, which come after the built-in rules.
    installed: Vec<PathBuf>,
    /// The last resort, which is how a browser gets from a rule file to a pattern that names it.
    in_use: Option<Rule>,
    /// What the user can do about a rule that is not found.
    advice: &'static str,
}

/// A rule that was pasted as text.
#[derive(Debug)]
pub struct PastedRule {
    pub rule: Rule,
    /// Why it is not in the user's rules folder, if it is not.
    pub not_installed: Option<String>,
}

impl RuleFolders {
    /// `first`, then the user's rules folder, and after the built-in rules, an installed Golly's.
    pub fn after(first: impl IntoIterator<Item = PathBuf>) -> Self {
        Self {
            own: first.into_iter().chain(Self::users()).collect(),
            installed: folders::gollys("Rules"),
            in_use: None,
            advice: "Put that file beside the pattern",
        }
    }

    /// For the window: the usual folders, and then the rule of the board on show.
    pub fn or(in_use: Option<Rule>) -> Self {
        Self { in_use, advice: "Open that file or paste its text first", ..Self::after([]) }
    }

    /// The same folders, with other advice on a rule that is not found. It starts a sentence.
    pub fn advising(self, advice: &'static str) -> Self {
        Self { advice, ..self }
    }

    /// These, after the folder that holds `file` if other files can be found there.
    pub fn beside(&self, file: &Path) -> Self {
        let mut all = self.clone();
        if let Some(folder) = file.parent()
            && folders::can_reopen(file)
        {
            let is_working_folder = folder.as_os_str().is_empty();
            all.own.insert(0, if is_working_folder { ".".into() } else { folder.into() });
        }
        all
    }

    pub fn is_rule_file(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rule"))
    }

    /// The user's own rules folder.
    pub fn users() -> Option<PathBuf> {
        folders::data().map(|data| data.join("rules"))
    }

    /// Reads a rule as a user types it: notation, a name or a file's path, then perhaps a grid.
    pub fn parse(&self, text: &str) -> Result<(Rule, Option<Topology>), String> {
        let path = Path::new(text);
        if Self::is_rule_file(path) {
            return Ok((self.open(path)?, None));
        }
        let name = text.split(':').next().unwrap_or(text);
        let rule = formats::rule_for(name, Some(&|name| self.find(name)));
        let rule = rule.map_err(|why| printable(&why))?;
        let Some((_, grid)) = text.split_once(':') else { return Ok((rule, None)) };
        let topology = Topology::from_grid(grid, &rule).map_err(|why| printable(&why))?;
        Ok((rule, Some(topology)))
    }

    /// The rule in a rule file, under the name that the file gives it.
    pub fn open(&self, path: &Path) -> Result<Rule, String> {
        let bytes = read(path).map_err(|error| error.to_string())?;
        self.rule_in(&label_of(path), &decode(&bytes))
    }

    /// The rule in the text of a rule file, which messages call `label`.
    fn rule_in(&self, label: &str, text: &str) -> Result<Rule, String> {
        let Some(name) = Table::name_in(text).filter(|name| file_stem(name).is_some()) else {
            let why = "a rule file starts with @RULE and a name such as My-Rule";
            return Err(printable(&format!("{label}, line 1: {why}")));
        };
        let file = RuleFile::new(label.into(), text.into());
        file.rule(name, || self.find(name)).map_err(|why| printable(&why))
    }

    /// Reads the text of a rule file, and saves it in `folder` so that patterns can name the rule.
    /// It never takes the place of another rule of the same name.
    pub fn install(&self, text: &str, folder: Option<&Path>) -> Result<PastedRule, String> {
        let rule = self.rule_in("the pasted rule", &decode(text.as_bytes()))?;
        let saved = match folder {
            Some(folder) => save_unless_taken(&rule, folder),
            None => Err("there is no data folder".into()),
        };
        Ok(PastedRule { rule, not_installed: saved.err() })
    }

    pub fn find(&self, name: &str) -> Result<Rule, String> {
        first_in(&self.own, name, &|| match name.parse() {
            Ok(built_in) => Ok(built_in),
            Err(error) => first_in(&self.installed, name, &|| match &self.in_use {
                Some(rule) if rule.to_string() == name => Ok(rule.clone()),
                _ => Err(self.missing(&error)),
            }),
        })
    }

    fn missing(&self, error: &RuleError) -> String {
        let RuleError::Unknown { rule, hint } = error else { return error.to_string() };
        let mut places = String::new();
        // In a browser these are no folders that the user could open.
        if folders::CAN_BROWSE {
            for folder in self.own.iter().chain(&self.installed) {
                places.push_str(&format!("in {}, ", folder.display()));
            }
        }
        format!(
            "there is no rule {rule:?}: Lifelab looked for {rule}.rule {places}and among its \
             built-in rules. {}, or {hint}",
            self.advice
        )
    }

    /// The names of the rule files in all the folders, in order.
    pub fn names(&self) -> Vec<String> {
        let all_folders = self.own.iter().chain(&self.installed);
        let files = all_folders.flat_map(|folder| folders::list(folder).unwrap_or_default());
        let rule_files = files.filter(|file| Self::is_rule_file(file));
        let mut names: Vec<String> =
            rule_files.filter_map(|file| file_stem(file.file_stem()?.to_str()?)).collect();
        names.sort_by_key(|name| (name.to_lowercase(), name.clone()));
        names.dedup();
        names
    }
}

/// What a message calls a file. In a browser, its folder would mean nothing to the user.
fn label_of(file: &Path) -> String {
    match file.file_name() {
        Some(name) if !folders::CAN_BROWSE => name.display().to_string(),
        _ => file.display().to_string(),
    }
}

/// The rule `name` from the first of `places` that has it, or else from `otherwise`.
fn first_in(
    places: &[PathBuf],
    name: &str,
    otherwise: &dyn Fn() -> Result<Rule, String>,
) -> Result<Rule, String> {
    let Some((folder, later_places)) = places.split_first() else { return otherwise() };
    let further_on = || first_in(later_places, name, otherwise);
    match file_in(folder, name)? {
        Some(file) => file.rule(name, further_on),
        None => further_on(),
    }
}

fn file_in(folder: &Path, name: &str) -> Result<Option<RuleFile>, String> {
    RuleFile::find(name, |file_name| {
        let path = folder.join(file_name);
        if !folders::is_file(&path) {
            return Ok(None);
        }
        let bytes = read(&path).map_err(|error| error.to_string())?;
        Ok(Some(RuleFile::new(label_of(&path), decode(&bytes).into_owned())))
    })
}

/// Saves the file of `rule` in `folder`, or says why not.
fn save_unless_taken(rule: &Rule, folder: &Path) -> Result<(), String> {
    let name = rule.to_string();
    let (Some(source), Some(stem)) = (rule.source(), file_stem(&name)) else {
        return Err("it has no @TABLE or @TREE".into());
    };
    if let Some(file) = file_in(folder, &name)? {
        let installed = file.rule(&name, || Err("it has only colours and names".into()));
        if installed.as_ref() == Ok(rule) {
            return Ok(());
        }
        return Err(format!("you have another rule file named {name}, which was left as it is"));
    }
    let save = || {
        folders::create(folder)?;
        let mut out = Output::create(&folder.join(format!("{stem}.rule")))?;
        out.write_all(source.as_bytes())?;
        out.commit()
    };
    save().map_err(|error| format!("it could not be saved ({})", in_plain_words(&error)))
}
