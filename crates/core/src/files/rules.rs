//! Finding a rule by its name: in folders of rule files, and among the built-in rules.

use std::path::{Path, PathBuf};

use super::read;
use crate::{
    formats::{self, decode, file_stem, printable},
    life::{Rule, RuleError, Table, Topology},
    platform::folders,
};

/// A rule file's extension, and the heading that a file of that kind leaves out.
const KINDS: [(&str, &str); 3] = [("rule", ""), ("table", "@TABLE\n"), ("tree", "@TREE\n")];

/// The folders that outrank the built-in rules, and those that they outrank.
#[derive(Clone, Debug)]
pub struct RuleFolders {
    own: Vec<PathBuf>,
    installed: Vec<PathBuf>,
    /// The last resort, which is how a browser gets from a rule file to a pattern that names it.
    in_use: Option<Rule>,
}

impl RuleFolders {
    /// `first`, then the user's rules folder, and after the built-in rules, an installed Golly's.
    pub fn after(first: impl IntoIterator<Item = PathBuf>) -> Self {
        Self {
            own: first.into_iter().chain(Self::users()).collect(),
            installed: folders::gollys("Rules"),
            in_use: None,
        }
    }

    /// The usual folders, and then the rule of the board on show.
    pub fn or(in_use: Option<Rule>) -> Self {
        Self { in_use, ..Self::after([]) }
    }

    /// These, after the folder that holds `file` if other files can be found there.
    pub fn beside(&self, file: &Path) -> Self {
        let folder = file.parent().filter(|_| folders::can_reopen(file));
        let folder = folder
            .map(|folder| if folder.as_os_str().is_empty() { ".".into() } else { folder.into() });
        Self { own: folder.into_iter().chain(self.own.clone()).collect(), ..self.clone() }
    }

    pub fn is_rule_file(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(KINDS[0].0))
    }

    fn users() -> Option<PathBuf> {
        folders::data().map(|data| data.join("rules"))
    }

    /// Reads a rule as a user types it: notation, a name or a file's path, then perhaps a grid.
    pub fn parse(&self, text: &str) -> Result<(Rule, Option<Topology>), String> {
        let path = Path::new(text);
        if Self::is_rule_file(path) {
            return Ok((self.open(path)?, None));
        }
        let (name, grid) =
            text.split_once(':').map_or((text, None), |(name, grid)| (name, Some(grid)));
        let rule = formats::rule_for(name, Some(&|name| self.find(name)))
            .map_err(|why| printable(&why))?;
        let topology = grid
            .map(|grid| Topology::from_grid(grid, &rule))
            .transpose()
            .map_err(|why| printable(&why))?;
        Ok((rule, topology))
    }

    /// The rule in a rule file, under the name that the file gives it.
    pub fn open(&self, path: &Path) -> Result<Rule, String> {
        let (bytes, label) =
            (read(path).map_err(|error| error.to_string())?, path.display().to_string());
        let text = decode(&bytes);
        let name = Table::name_in(&text).filter(|name| file_stem(name).is_some());
        let unnamed =
            || format!("{label}, line 1: a rule file starts with @RULE and a name such as My-Rule");
        let rule = name
            .ok_or_else(unnamed)
            .and_then(|name| formats::rule_in(name, &label, &text, || self.find(name)));
        rule.map_err(|why| printable(&why))
    }

    pub fn find(&self, name: &str) -> Result<Rule, String> {
        first_in(&self.own, name, &|| match name.parse() {
            Ok(built_in) => Ok(built_in),
            Err(error) => first_in(&self.installed, name, &|| {
                let in_use = self.in_use.clone().filter(|rule| rule.to_string() == name);
                in_use.ok_or_else(|| self.missing(&error))
            }),
        })
    }

    fn missing(&self, error: &RuleError) -> String {
        let RuleError::Unknown { rule, hint } = error else { return error.to_string() };
        let listed = |places: &[PathBuf]| {
            places.iter().map(|place| format!("in {}, ", place.display())).collect::<String>()
        };
        let (own, installed) = (listed(&self.own), listed(&self.installed));
        let advice = if self.in_use.is_some() {
            "Open that file first"
        } else {
            "Give its folder with --rules"
        };
        format!(
            "there is no rule {rule:?}: Lifelab looked for {rule}.rule {own}{installed}and among its built-in rules. {advice}, or {hint}"
        )
    }

    /// The names of the rule files in all the folders, in order.
    pub fn names(&self) -> Vec<String> {
        let files = self
            .own
            .iter()
            .chain(&self.installed)
            .flat_map(|folder| folders::list(folder).unwrap_or_default());
        let rules = files.filter(|file| Self::is_rule_file(file));
        let mut names: Vec<String> =
            rules.filter_map(|file| file_stem(file.file_stem()?.to_str()?)).collect();
        names.sort_by_key(|name| (name.to_lowercase(), name.clone()));
        names.dedup();
        names
    }
}

fn first_in(
    places: &[PathBuf],
    name: &str,
    otherwise: &dyn Fn() -> Result<Rule, String>,
) -> Result<Rule, String> {
    let (Some((folder, rest)), Some(stem)) = (places.split_first(), file_stem(name)) else {
        return otherwise();
    };
    let mut files = KINDS
        .iter()
        .map(|(extension, heading)| (folder.join(format!("{stem}.{extension}")), heading));
    let Some((file, heading)) = files.find(|(file, _)| folders::is_file(file)) else {
        return first_in(rest, name, otherwise);
    };
    let bytes = read(&file).map_err(|error| error.to_string())?;
    let text = format!("{heading}{}", decode(&bytes));
    formats::rule_in(name, &file.display().to_string(), &text, || first_in(rest, name, otherwise))
}
