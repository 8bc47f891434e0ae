//! The export dialog, worked by its labels.

use crate::app::tests::panel::Ui;

#[test]
fn a_loop_is_not_offered_while_it_would_give_the_answer_away() {
    let mut ui = Ui::desktop();
    ui.click(&["Learn", "Toad", "File", "Export", "GIF"]);
    assert!(!ui.has("Loop one period"));
    ui.click(&["Close", "Reveal", "Export"]);
    assert!(ui.has("Loop one period"));
}
