//! Sends two gliders into each other in many ways, and lists what they can make.
//!
//!     cargo run --no-default-features --example collisions

use std::collections::BTreeMap;

use lifelab::{Census, Error, Pattern};

fn main() -> Result<(), Error> {
    let glider = Pattern::built_in("Glider")?;
    // For each result, the first delay and distance that gave it.
    let mut recipes = BTreeMap::new();
    for delay in 0..32 {
        let mut other = glider.clone();
        other.advance(delay)?;
        // Its mirror image comes from the right, and meets the first at a right angle.
        for distance in 30..32 {
            let mut both = glider.clone();
            for cell in other.cells()? {
                both.set_state(distance - cell.x, cell.y - 4, cell.state)?;
            }
            let objects = in_words(&both.census(10_000)?);
            recipes.entry(objects).or_insert((delay, distance));
        }
    }
    for (objects, (delay, distance)) in recipes {
        println!("delay {delay:2}, distance {distance}: {objects}");
    }
    Ok(())
}

/// The objects of a census, such as "2 × Block, 1 × Glider".
fn in_words(census: &Census) -> String {
    let mut words = Vec::new();
    for object in census.objects() {
        let name = object.name().unwrap_or(object.apgcode());
        words.push(format!("{} × {name}", object.count()));
    }
    if words.is_empty() { "nothing".into() } else { words.join(", ") }
}
