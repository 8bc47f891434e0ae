//! All that can be said of what a pattern is: its verdict, its name and its figures.

use serde::Serialize;

use super::entries;
use crate::life::{
    Class, Error, Profile, Progress, Rect, Rule, Universe, Verdict, census::census, identify,
    name_of,
};

#[derive(Clone, Debug, Serialize)]
pub struct Identity {
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The name of what it becomes, if that is one object, or else of the pattern as it stands.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<&'static str>,
    #[serde(flatten)]
    pub profile: Option<Profile>,
}

impl Identity {
    /// Like [`identify()`], this gives what it has if it is cancelled or reaches a limit.
    pub async fn of(
        universe: &Universe,
        max_generations: u64,
        progress: &Progress,
    ) -> Result<Self, Error> {
        let verdict = identify(universe, max_generations, progress).await?;
        let name = match (verdict.apgcode(), &verdict) {
            (Some(code), _) => name_of(code, &universe.rule()),
            (_, Verdict::Gun { .. } | Verdict::Puffer { .. } | Verdict::Rake { .. }) => {
                engine_name(universe, max_generations, progress).await
            }
            _ => None,
        };
        let name = name.or_else(|| library_name(universe));
        let profile = Profile::of(universe, &verdict, progress).await.ok().flatten();
        Ok(Self { verdict, name, profile })
    }
}

/// The name of the gun, puffer or rake in the pattern, if there is exactly one.
async fn engine_name(
    universe: &Universe,
    max_generations: u64,
    progress: &Progress,
) -> Option<&'static str> {
    let objects = census(universe, max_generations, progress).await.ok()?.objects;
    let mut engines = objects.counts();
    engines.retain(|it| {
        matches!(it.species.class, Class::Gun { .. } | Class::Puffer(_) | Class::Rake(_))
    });
    match engines[..] {
        [only] if only.count == 1 => only.species.name,
        _ => None,
    }
}

/// The built-in pattern that has these very cells, any way round.
fn library_name(universe: &Universe) -> Option<&'static str> {
    let alike = entries().iter().filter(|entry| {
        entry.pattern.shape.population() == universe.population()
            && entry.pattern.rule.clone().unwrap_or(Rule::LIFE) == universe.rule()
    });
    for entry in alike {
        let cells = universe.cells(Rect::PLANE).ok()?.normalised();
        let orientations = if universe.rule().is_isotropic() { 8 } else { 1 };
        let built_in = entry.pattern.shape.cells().ok()?;
        if built_in.orientations().take(orientations).any(|it| it == cells) {
            return Some(&entry.name);
        }
    }
    None
}
