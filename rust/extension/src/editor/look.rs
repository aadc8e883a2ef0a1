//! Colours, fonts and icons, from the editor's theme and at its scale.

use godot::classes::{EditorInterface, Font, Image, ImageTexture, StyleBoxFlat, Texture2D, Theme};
use godot::prelude::*;
use mutiny_engine::results::Status;

/// A pirate's flag.
const LOGO: &str = r#"<path d="M2 1v14"/><path stroke="none" fill="currentColor" fill-rule="evenodd"
    d="M4 2h11v9H4zM9.5 3.5a2.6 2.4 0 0 0-1.5 4.4v1.6h3V7.9a2.6 2.4 0 0 0-1.5-4.4zM7.9 5.4h1.2v1.2H7.9zm2 0h1.2v1.2H9.9z"/>"#;

pub struct Look {
    theme: Gd<Theme>,
    scale: f32,
    /// For each of [`Status::ALL`]: fresh, then stale.
    icons: [[Gd<Texture2D>; 2]; 8],
}

impl Look {
    pub fn current() -> Self {
        let theme = theme();
        let icons = Status::ALL.map(|status| {
            let colors = [editor_color(&theme, color_name(status)), muted(&theme)];
            colors.map(|color| draw(shape(status), color))
        });
        Self { theme, scale: EditorInterface::singleton().get_editor_scale(), icons }
    }

    pub fn logo() -> Gd<Texture2D> {
        draw(LOGO, editor_color(&theme(), "font_color"))
    }

    pub fn pixels(&self, unscaled: i32) -> i32 {
        (unscaled as f32 * self.scale).round() as i32
    }

    pub fn status_icon(&self, status: Status, is_stale: bool) -> &Gd<Texture2D> {
        let place = Status::ALL.iter().position(|&known| known == status).unwrap_or_default();
        &self.icons[place][usize::from(is_stale)]
    }

    pub fn status_color(&self, status: Status) -> Color {
        self.color(color_name(status))
    }

    pub fn color(&self, name: &str) -> Color {
        editor_color(&self.theme, name)
    }

    pub fn muted(&self) -> Color {
        muted(&self.theme)
    }

    /// The background of a text field, on which the theme's colours read well.
    pub fn field_color(&self) -> Color {
        let style = self.theme.get_stylebox("normal", "LineEdit").and_then(|style| style.try_cast().ok());
        style.map_or(Color::TRANSPARENT_BLACK, |style: Gd<StyleBoxFlat>| style.get_bg_color())
    }

    pub fn icon(&self, name: &str) -> Gd<Texture2D> {
        self.theme.get_icon(name, "EditorIcons").expect("a theme has a fallback icon")
    }

    pub fn font(&self, name: &str) -> Gd<Font> {
        self.theme.get_font(name, "EditorFonts").expect("a theme has a fallback font")
    }

    pub fn font_size(&self) -> i32 {
        self.theme.get_font_size("main_size", "EditorFonts")
    }
}

pub fn status_title(status: Status, is_stale: bool) -> String {
    let title = match status {
        Status::Killed => "Killed",
        Status::Timeout => "Timed out",
        Status::Survived => "Survived",
        Status::NoCoverage => "No coverage",
        Status::CompileError => "Compile error",
        Status::RuntimeError => "Runtime error",
        Status::Ignored => "Ignored",
        Status::Pending => "Pending",
    };
    if is_stale { format!("{title} (stale)") } else { title.into() }
}

fn theme() -> Gd<Theme> {
    EditorInterface::singleton().get_editor_theme().expect("the editor has a theme")
}

fn editor_color(theme: &Gd<Theme>, name: &str) -> Color {
    theme.get_color(name, "Editor")
}

fn muted(theme: &Gd<Theme>) -> Color {
    editor_color(theme, "font_color").with_alpha(0.55)
}

fn color_name(status: Status) -> &'static str {
    match status {
        Status::Killed | Status::Timeout => "success_color",
        Status::Survived | Status::RuntimeError => "error_color",
        Status::NoCoverage => "warning_color",
        Status::CompileError | Status::Ignored | Status::Pending => "font_color",
    }
}

/// Each can be told from the others, and from a breakpoint, without its colour.
fn shape(status: Status) -> &'static str {
    match status {
        Status::Survived => r#"<path fill="currentColor" d="M8 2.5 13.5 8 8 13.5 2.5 8z"/>"#,
        Status::NoCoverage => r#"<circle cx="8" cy="8" r="5"/>"#,
        Status::Killed => r#"<path d="m3 8.5 3.5 3.5 6.5-7.5"/>"#,
        Status::Timeout => r#"<path stroke-width="1.5" d="M4 2.5h8l-8 11h8z"/>"#,
        Status::CompileError => r#"<path d="m4 4 8 8m0-8-8 8"/>"#,
        Status::RuntimeError => r#"<path stroke-width="3" d="M8 3v5.5m0 4.5v.1"/>"#,
        Status::Ignored => r#"<path d="M4 8h8"/>"#,
        Status::Pending => r#"<path stroke-width="2.5" d="M3 8h.1M8 8h.1M13 8h.1"/>"#,
    }
}

/// Drawn here and not imported, so that icons need no scan of the project and follow the theme.
fn draw(shape: &str, color: Color) -> Gd<Texture2D> {
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><g opacity="{}" fill="none"
        stroke="currentColor" stroke-width="2" stroke-linecap="round" stroke-linejoin="round">{shape}</g></svg>"#,
        color.a
    );
    let mut image = Image::new_gd();
    let svg = svg.replace("currentColor", &format!("#{}", color.to_html_without_alpha()));
    image.load_svg_from_string_ex(&svg).scale(EditorInterface::singleton().get_editor_scale()).done();
    ImageTexture::create_from_image(&image).unwrap_or_default().upcast()
}
