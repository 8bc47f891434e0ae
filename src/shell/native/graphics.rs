//! Finding a display and a graphics adapter, or saying plainly that there is none.

use std::{panic, sync::Arc};

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::RenderCreation,
    },
    tasks::block_on,
    winit::{DisplayHandleWrapper, WinitPlugin},
};

use crate::shell::Adapter;

const WITHOUT_A_WINDOW: &str = "`lifelab run` works without a window";

/// Connects to the display and picks an adapter.
///
/// Bevy's own set-up panics without either, and cannot start on OpenGL, because it does not give
/// wgpu the display's handle.
pub fn connect(app: &mut App) -> Result<RenderPlugin, String> {
    add_winit(app)
        .map_err(|cause| format!("cannot open a display ({cause}); {WITHOUT_A_WINDOW}"))?;
    let display = app.world().resource::<DisplayHandleWrapper>().0.clone();
    let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display));
    let instance = wgpu::Instance::new(descriptor);

    let (adapter, device, queue) = working_adapter(&instance)?;
    let info = adapter.get_info();
    let is_software = info.device_type == wgpu::DeviceType::Cpu;
    app.insert_resource(if is_software { Adapter::Software } else { Adapter::Hardware });
    let render_creation = RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(info)),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    );
    Ok(RenderPlugin { render_creation, ..default() })
}

/// The preferred adapter or, if its driver is broken, any other that works.
fn working_adapter(
    instance: &wgpu::Instance,
) -> Result<(wgpu::Adapter, wgpu::Device, wgpu::Queue), String> {
    // With no preference, the first adapter listed wins, even if it is a software one.
    let power_preference =
        wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::LowPower);
    let options = wgpu::RequestAdapterOptions { power_preference, ..default() };
    let preferred = block_on(instance.request_adapter(&options)).map_err(|_| {
        format!("found no graphics adapter: the window needs a Vulkan, Metal, DirectX 12 or OpenGL driver; {WITHOUT_A_WINDOW}")
    })?;
    let open = |adapter: wgpu::Adapter| {
        let wanted = wgpu::DeviceDescriptor { required_limits: adapter.limits(), ..default() };
        block_on(adapter.request_device(&wanted)).map(|(device, queue)| (adapter, device, queue))
    };

    let name = preferred.get_info().name;
    open(preferred).or_else(|cause| {
        let all = block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        let other = all.into_iter().find_map(|adapter| open(adapter).ok());
        other.ok_or(format!("cannot use the graphics adapter {name} ({cause}); {WITHOUT_A_WINDOW}"))
    })
}

/// Adds Bevy's window plugin, or says why it failed. The plugin reports a missing display only by
/// panicking, and winit allows no trial connection.
fn add_winit(app: &mut App) -> Result<(), String> {
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let outcome = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        app.add_plugins(WinitPlugin::default());
    }));
    panic::set_hook(hook);
    outcome.map_err(|panic| {
        let message = panic.downcast_ref::<String>().map_or("", String::as_str);
        match library_named_in(message) {
            Some(library) => format!("{library} is not installed"),
            None => "no desktop session answers".into(),
        }
    })
}

/// The first word of the message that is like `libX11.so.6`.
fn library_named_in(message: &str) -> Option<&str> {
    let mut words = message.split(|c: char| c.is_whitespace() || matches!(c, '"' | '(' | ':'));
    words.find(|word| word.starts_with("lib") && word.contains(".so"))
}
