//! Finds new uses of files, processes, the network, loading and calls by name in untrusted code.

use crate::syntax::{Token, TokenKind};
use std::collections::HashSet;

/// A word that ends in `*` stands for all that begin so.
#[rustfmt::skip]
const POWERS: &[&str] = &[
    // Files
    "FileAccess", "DirAccess", "ConfigFile", "ResourceSaver", "ProjectSettings", "ZIP*", "PCKPacker", "XMLParser",
    "Editor*", "save", "save_*", "store_*", "open", "open_*", "make_dir*", "take_over_path", "resource_path",
    // Processes
    "OS", "DisplayServer", "JavaScript*", "JavaClass*", "Thread", "WorkerThreadPool", "execute*", "create_process",
    "create_instance", "shell_*",
    // The network
    "HTTP*", "TCPServer", "UDPServer", "DTLSServer", "StreamPeer*", "PacketPeer*", "WebSocket*", "WebRTC*", "ENet*",
    "UPNP*", "IP", "Multiplayer*", "EngineDebugger", "multiplayer", "request", "request_raw", "connect_to_*", "listen",
    "create_client", "create_server", "put_*", "send", "send_*", "rpc", "rpc_*",
    // Loading
    "ResourceLoader", "GDScript", "GDExtension*", "Script", "Expression", "Marshalls", "load", "load_*", "preload",
    "change_scene_to_file", "get_script", "set_script", "script", "source_code", "set_source_code", "reload",
    "str_to_var", "bytes_to_var_with_objects", "dict_to_inst", "to_native", "get_var", "decode_var",
    // Calls by name
    "ClassDB", "Callable", "get_singleton", "instance_from_id", "call", "callv", "call_*", "propagate_call", "set",
    "set_deferred", "set_indexed", "set_thread_safe", "set_group*",
];

/// Classes and constants that a variant may bring in. Any other must be in the script already.
#[rustfmt::skip]
const PLAIN_NAMES: &[&str] = &[
    "String", "StringName", "NodePath", "Array", "Dictionary", "Color", "Vector*", "Rect2", "Rect2i", "AABB", "Plane",
    "Quaternion", "Basis", "Transform2D", "Transform3D", "Projection", "Variant", "PackedByteArray", "PackedInt*",
    "PackedFloat*", "PackedStringArray", "PackedVector*", "PackedColorArray", "Object", "RefCounted", "Node", "Node2D",
    "Node3D", "Time", "PI", "TAU", "INF", "NAN", "OK", "FAILED", "ERR_*", "TYPE_*", "KEY_*", "MOUSE_*",
];

/// The first token of `variant` that could do more to the machine than `original`, a function of `script`, does.
pub fn new_power<'v>(script: &[Token], original: &[Token], variant: &[Token<'v>]) -> Option<&'v str> {
    let mut old_uses = uses(original);
    let has_powers = !old_uses.is_empty();
    for new_use in uses(variant) {
        let Some(place) = old_uses.iter().position(|old_use| *old_use == new_use) else { return Some(new_use[0]) };
        old_uses.swap_remove(place);
    }
    let [in_script, in_function] = [script, original].map(|all| HashSet::<_>::from_iter(all.iter().map(|it| it.text)));
    let is_suspect = |previous: &Token, token: &Token| match token.kind {
        // It could be a new path, or a new method of a handle that the function holds.
        TokenKind::String => has_powers && !in_function.contains(token.text),
        TokenKind::Word if previous.text == "." => has_powers && !in_function.contains(token.text),
        TokenKind::Word => {
            token.text.starts_with(char::is_uppercase)
                && !in_script.contains(token.text)
                && !is_among(PLAIN_NAMES, token.text)
        }
        _ => false,
    };
    variant.windows(2).find(|pair| is_suspect(&pair[0], &pair[1])).map(|pair| pair[1].text)
}

/// Each powerful word, with the calls, arguments and members that follow it.
fn uses<'s>(tokens: &[Token<'s>]) -> Vec<Vec<&'s str>> {
    let is_power = |token: &Token| token.kind == TokenKind::Word && is_among(POWERS, token.text);
    let chain = |place: usize| {
        let continues = |pair: &&[Token]| {
            pair[1].brackets > tokens[place].brackets || pair[0].text == "." || matches!(pair[1].text, "." | "(" | "[")
        };
        let rest = tokens[place..].windows(2).take_while(continues).map(|pair| pair[1].text);
        [tokens[place].text].into_iter().chain(rest).collect()
    };
    (0..tokens.len()).filter(|&place| is_power(&tokens[place])).map(chain).collect()
}

fn is_among(patterns: &[&str], word: &str) -> bool {
    patterns.iter().any(|pattern| pattern.strip_suffix('*').map_or(*pattern == word, |start| word.starts_with(start)))
}
