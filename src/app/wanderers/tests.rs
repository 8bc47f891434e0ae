//! What the panel says of wanderers. The rules of their walk are tested in the core.

use crate::app::tests::{open_text, panel::Ui};

#[test]
fn a_contested_square_says_who_gets_it() {
    let mut ui = Ui::desktop();
    ui.game().run(open_text("x = 3, y = 1, rule = LifelabWanderers:P3,1\nC.G!"));
    ui.settle();
    ui.click(&["First"]);
    let middle = ui.game().middle_of(1, 0);
    ui.game().point_at(middle);
    ui.wait_for("2 want this square: the one heading east is first in reading order");
    ui.click(&["Merge", "Age", "Step"]);
    assert!(ui.game().snapshot().population() == 1 && ui.has("Steps since the last turn"));
}
