//! Sends two gliders into each other in many ways, and lists what they can make.
//!
//!     cargo run --no-default-features --example collisions

use std::collections::BTreeMap;

use lifelab::{Error, Pattern};

fn main() -> Result<(), Error> {
    let glider = Pattern::built_in("Glider")?;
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
            let census = both.census(10_000)?;
            let objects = census.objects().iter().map(|object| {
                format!("{} × {}", object.count(), object.name().unwrap_or(object.apgcode()))
            });
            recipes.entry(objects.collect::<Vec<_>>().join(", ")).or_insert((delay, distance));
        }
    }
    for (objects, (delay, distance)) in recipes {
        let objects = if objects.is_empty() { "nothing" } else { &objects };
        println!("delay {delay:2}, distance {distance}: {objects}");
    }
    Ok(())
}
