//! Which model to ask for suggestions, in Editor Settings.

use super::preferences::settings;
use godot::prelude::*;
use godot::register::info::PropertyHint;
use mutiny_suggest::ModelSettings;

const SECTION: &str = "mutiny/suggestions";

pub fn register() {
    let ModelSettings { count, max_requests, request_timeout, .. } = ModelSettings::default();
    let number = |value: usize| (value as i64).to_variant();
    for (key, default, hint, hint_string) in [
        ("model_url", "".to_variant(), PropertyHint::PLACEHOLDER_TEXT, "Such as http://127.0.0.1:8080/v1"),
        ("model", "".to_variant(), PropertyHint::NONE, ""),
        ("api_key", "".to_variant(), PropertyHint::PASSWORD, ""),
        ("count", number(count), PropertyHint::NONE, ""),
        ("max_requests", number(max_requests), PropertyHint::NONE, ""),
        ("request_timeout", number(request_timeout), PropertyHint::NONE, ""),
    ] {
        let name = format!("{SECTION}/{key}");
        if !settings().has_setting(&name) {
            settings().set_setting(&name, &default);
        }
        settings().set_initial_value(&name, &default, false);
        let mut info = VarDictionary::new();
        info.set("name", name.as_str());
        info.set("type", default.get_type().ord());
        info.set("hint", hint.ord());
        info.set("hint_string", hint_string);
        settings().add_property_info(&info);
    }
}

pub fn read() -> ModelSettings {
    // Not `get_setting`, which a project can override from Godot 4.5 on.
    let value = |key: &str| settings().get(&format!("{SECTION}/{key}"));
    let text = |key| value(key).try_to::<String>().ok();
    let number = |key| value(key).try_to::<u32>().unwrap_or(0) as usize;
    ModelSettings {
        model_url: text("model_url"),
        model: text("model"),
        api_key: text("api_key"),
        count: number("count"),
        max_requests: number("max_requests"),
        request_timeout: number("request_timeout"),
    }
}
