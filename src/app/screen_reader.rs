//! Connects egui with screen readers. egui describes its controls as a tree of AccessKit nodes,
//! which the shell passes on, and what a screen reader asks for goes back to egui as input.

use bevy::{a11y::ActionRequest, prelude::*, window::RequestRedraw};
use bevy_egui::{
    EguiContext, EguiInput, EguiOutput, EguiPostUpdateSet,
    egui::{self, accesskit::Node},
};

use super::phase::Phase;
use crate::shell::ScreenReader;

/// Unicode's Private Use Area, where the icons' font has its pictures.
const ICONS: std::ops::RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

pub(super) fn plugin(app: &mut App) {
    let before_it_is_sent = leave_out_icons
        .after(EguiPostUpdateSet::ProcessOutput)
        .before(EguiPostUpdateSet::PostProcessOutput);
    app.add_systems(PostUpdate, before_it_is_sent)
        .add_systems(Last, (describe_if_heard, pass_on_requests).in_set(Phase::Finish));
}

fn describe_if_heard(
    reader: Res<ScreenReader>,
    mut context: Single<&mut EguiContext>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if reader.is_changed() && reader.may_be_listening {
        context.get_mut().enable_accesskit();
        redraw.write(RequestRedraw);
    }
}

fn pass_on_requests(
    mut requests: MessageReader<ActionRequest>,
    mut input: Single<&mut EguiInput>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    for request in requests.read() {
        input.events.push(egui::Event::AccessKitActionRequest(request.0.clone()));
        redraw.write(RequestRedraw);
    }
}

/// A screen reader would spell out an icon as a number.
fn leave_out_icons(mut output: Single<&mut EguiOutput>) {
    let Some(tree) = &mut output.platform_output.accesskit_update else { return };
    for (_, node) in &mut tree.nodes {
        if let Some(label) = without_icons(node, Node::label) {
            node.set_label(label);
        }
        // A run of text has the length of each of its characters too, so it stays as it is.
        if node.character_lengths().is_empty()
            && let Some(value) = without_icons(node, Node::value)
        {
            node.set_value(value);
        }
    }
}

/// `None` if this text of the node has no icon in it.
fn without_icons(node: &Node, text: fn(&Node) -> Option<&str>) -> Option<String> {
    let is_icon = |c: char| ICONS.contains(&c);
    let text = text(node).filter(|text| text.contains(is_icon))?;
    Some(text.replace(is_icon, "").trim().into())
}
