//! What a page offers people who need more help: screen readers, and the wish for less motion.
//!
//! AccessKit has no adapter for the web. So the page keeps an unseen element for each control.

use std::{collections::HashMap, time::Duration};

use bevy::{a11y::ActionRequest, prelude::*};
use bevy_egui::{
    EguiContext, EguiOutput,
    egui::accesskit::{self, Action, Node, NodeId, Role, Toggled, TreeUpdate},
};
use serde::Serialize;
use wasm_bindgen::prelude::*;

use crate::shell::{ScreenReader, WishForLessMotion};

/// Labels that change in every frame, such as the generation, reach the page only this often.
const REST_FOR_LABELS: Duration = Duration::from_millis(300);

#[wasm_bindgen(raw_module = "./access.js")]
extern "C" {
    fn mirror(json: &str);
    /// Such as "click 1234".
    #[wasm_bindgen(js_name = takeRequest)]
    fn take_request() -> Option<String>;
    #[wasm_bindgen(js_name = asksForLessMotion)]
    fn asks_for_less_motion() -> bool;
}

pub(super) fn plugin(app: &mut App) {
    // A page is never told whether a screen reader is running.
    app.insert_resource(ScreenReader { may_be_listening: true })
        .insert_resource(WishForLessMotion(asks_for_less_motion()))
        .add_systems(First, receive);
}

fn receive(mut requests: MessageWriter<ActionRequest>, mut wish: ResMut<WishForLessMotion>) {
    wish.0 = asks_for_less_motion();
    while let Some(request) = take_request() {
        let Some((verb, id)) = request.split_once(' ') else { continue };
        let Ok(id) = id.parse() else { continue };
        requests.write(ActionRequest(accesskit::ActionRequest {
            action: if verb == "click" { Action::Click } else { Action::Focus },
            target_tree: accesskit::TreeId::ROOT,
            target_node: NodeId(id),
            data: None,
        }));
    }
}

/// Everything that the page is told. `access.js` has the same fields.
#[derive(Default, PartialEq, Serialize)]
pub(super) struct Mirror {
    /// The title of the dialog that is open. The elements are then only those that it leaves in reach.
    dialog: Option<String>,
    focus: String,
    said: String,
    elements: Vec<Element>,
}

#[derive(PartialEq, Serialize)]
struct Element {
    /// As text, because JavaScript's numbers have too few digits.
    id: String,
    /// The ARIA role. Plain text has none.
    role: Option<&'static str>,
    text: String,
    /// ARIA attributes, without the "aria-".
    states: Vec<(&'static str, String)>,
    /// The left, top, width and height, in the page's pixels.
    place: [i32; 4],
}

pub(super) fn send(
    egui: Single<(&mut EguiContext, &EguiOutput)>,
    time: Res<Time<Real>>,
    mut last: Local<(Mirror, Duration)>,
    mut redraw: MessageWriter<bevy::window::RequestRedraw>,
) {
    let (mut context, output) = egui.into_inner();
    let Some(tree) = &output.platform_output.accesskit_update else { return };
    let new = Mirror::of(tree, context.get_mut().zoom_factor().into());
    let (old, sent_at) = &*last;
    if new == *old {
        return;
    }
    let is_urgent = new.focus != old.focus || new.said != old.said || new.dialog != old.dialog;
    if is_urgent || time.elapsed() >= *sent_at + REST_FOR_LABELS {
        mirror(&serde_json::to_string(&new).expect("a mirror is only text and numbers"));
        *last = (new, time.elapsed());
    } else {
        redraw.write(bevy::window::RequestRedraw);
    }
}

impl Mirror {
    fn of(tree: &TreeUpdate, scale: f64) -> Self {
        let nodes: HashMap<NodeId, &Node> =
            tree.nodes.iter().map(|(id, node)| (*id, node)).collect();
        let mut mirror = Self { focus: tree.focus.0.to_string(), ..default() };
        // The next node is the last.
        let mut waiting = Vec::from_iter(tree.tree.as_ref().map(|tree| tree.root));
        while let Some(id) = waiting.pop() {
            let Some(node) = nodes.get(&id) else { continue };
            waiting.extend(node.children().iter().rev());
            let name = node.label().unwrap_or_default();
            match node.role() {
                Role::Status => mirror.said = name.into(),
                Role::Dialog => {
                    // What came before a dialog lies under it.
                    mirror.elements.clear();
                    mirror.dialog = Some(name.into());
                }
                _ => mirror.elements.extend(Element::of(id, node, scale)),
            }
        }
        mirror
    }
}

impl Element {
    /// `None` for a node that only holds others.
    fn of(id: NodeId, node: &Node, scale: f64) -> Option<Self> {
        let role = match node.role() {
            Role::Label | Role::ProgressIndicator => None,
            Role::Button => Some("button"),
            Role::Link => Some("link"),
            Role::CheckBox => Some("checkbox"),
            Role::RadioButton => Some("radio"),
            Role::ComboBox => Some("combobox"),
            Role::Slider => Some("slider"),
            Role::SpinButton => Some("spinbutton"),
            Role::TextInput | Role::MultilineTextInput => Some("textbox"),
            Role::Application => Some("application"),
            _ => return None,
        };
        let text = match role {
            None => node.value().or(node.label()).filter(|text| !text.is_empty())?,
            Some(_) => node.value().unwrap_or_default(),
        };
        let bounds = node.bounds()?;
        let place = [bounds.x0, bounds.y0, bounds.width(), bounds.height()];
        Some(Self {
            id: id.0.to_string(),
            role,
            text: text.into(),
            states: role.map(|role| states_of(node, role)).unwrap_or_default(),
            place: place.map(|points| (points * scale) as i32),
        })
    }
}

fn states_of(node: &Node, role: &str) -> Vec<(&'static str, String)> {
    let number = |value: Option<f64>| value.map(|value| value.to_string());
    let toggled = node.toggled().map(|toggled| (toggled == Toggled::True).to_string());
    let states = [
        ("label", node.label().map(str::to_owned)),
        ("description", node.description().map(str::to_owned)),
        (if role == "button" { "pressed" } else { "checked" }, toggled),
        ("expanded", node.is_expanded().map(|is_open| is_open.to_string())),
        ("disabled", node.is_disabled().then(|| "true".into())),
        ("valuenow", number(node.numeric_value())),
        ("valuemin", number(node.min_numeric_value())),
        ("valuemax", number(node.max_numeric_value())),
    ];
    states.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
