//! Works out the type of an expression, where that is plain.

use super::{Declarations, Type, builtin};
use crate::syntax::expressions::{self, Call, Code, outermost, span_of};
use crate::syntax::{Kind, Node, Token, TokenKind};
use std::cell::Cell;

/// How many expressions one question may look at. Constants can refer to each other in a ring.
const BUDGET: u32 = 60;

impl<'t> Declarations<'t> {
    pub fn type_of(&self, code: Code<'t>) -> Option<Type<'t>> {
        Inference { declarations: self, budget: Cell::new(BUDGET) }.expression(code)
    }

    /// The type after a variable's `:` or a function's `->`.
    pub fn written_type(&self, declaration: Node<'t>) -> Option<Type<'t>> {
        self.read_type(declaration.child(Kind::Type)?.tokens())
    }

    fn read_type(&self, code: Code<'t>) -> Option<Type<'t>> {
        let mut parts = code.split(|token| matches!(token.text, "[" | "," | "]")).filter(|part| !part.is_empty());
        let name = &self.source[span_of(parts.next()?)];
        Some(Type { name, element: parts.next_back().map(|element| &self.source[span_of(element)]) })
    }
}

struct Inference<'a, 't> {
    declarations: &'a Declarations<'t>,
    budget: Cell<u32>,
}

impl<'t> Inference<'_, 't> {
    fn expression(&self, code: Code<'t>) -> Option<Type<'t>> {
        self.budget.set(self.budget.get().checked_sub(1)?);
        let code = expressions::unwrapped(code);
        if code.first()?.text == "func" {
            return Some(Type::named("Callable"));
        }
        let Some(at) = expressions::loosest(code) else { return self.chain(code) };
        let (left, right) = (&code[..at], &code[at + 1..]);
        match code[at].text {
            "as" => self.declarations.read_type(right),
            "if" => {
                let otherwise = outermost(right).find(|&at| right[at].text == "else")?;
                self.expression(left).filter(|own| Some(*own) == self.expression(&right[otherwise + 1..]))
            }
            "and" | "or" | "&&" | "||" | "not" | "!" | "in" | "is" | "==" | "!=" | "<" | "<=" | ">" | ">=" => {
                Some(Type::named("bool"))
            }
            "&" | "|" | "^" | "<<" | ">>" | "~" => Some(Type::named("int")),
            "+" | "-" if at == 0 => self.expression(right),
            operator @ ("+" | "-" | "*" | "/" | "%" | "**") => {
                // The right one first: in a long sum, the left one uses up the budget.
                let right = self.expression(right);
                arithmetic(self.expression(left), operator, right)
            }
            _ => None,
        }
    }

    /// Such as `a.b(c)[d]`.
    fn chain(&self, code: Code<'t>) -> Option<Type<'t>> {
        let last = outermost(code).next_back()?;
        match (&code[..last], code[last].text) {
            ([], "[") => Some(Type::named("Array")),
            ([], "{") => Some(Type::named("Dictionary")),
            ([], _) => self.atom(&code[last]),
            (owner, "[") => builtin::element(self.expression(owner)?),
            (_, "(") => self.call(Call::ending(code)?),
            ([owner, _], name) if owner.text == "self" => {
                self.value(self.declarations.member(name, owner.span().start)?)
            }
            // Most constants of a built-in type, such as `Vector2.UP`, are of that type.
            ([owner, _], name) if Type::named(owner.text).is_builtin() => {
                Some(Type::named(owner.text)).filter(|_| !name.starts_with("AXIS_") && !name.starts_with("PLANE_"))
            }
            ([owner @ .., _], name) => builtin::property(self.expression(owner)?, name),
        }
    }

    fn atom(&self, token: &'t Token<'t>) -> Option<Type<'t>> {
        Some(Type::named(match (token.kind, token.text) {
            (TokenKind::Number, text) if text.starts_with("0x") || !text.contains(['.', 'e', 'E']) => "int",
            (TokenKind::Number, _) | (_, "PI" | "TAU" | "INF" | "NAN") => "float",
            (TokenKind::String, text) if text.starts_with('&') => "StringName",
            (TokenKind::String, text) if text.starts_with('^') => "NodePath",
            (TokenKind::String, _) => "String",
            (TokenKind::NodePath, _) => "Node",
            (_, "true" | "false") => "bool",
            _ => return self.value(self.declarations.of(token)?),
        }))
    }

    fn value(&self, declaration: Node<'t>) -> Option<Type<'t>> {
        if matches!(declaration.kind(), Kind::Function | Kind::Class | Kind::Enum | Kind::Signal) {
            return None;
        }
        self.declarations.written_type(declaration).or_else(|| {
            let mut parts = declaration.children().filter(|part| !matches!(part.kind(), Kind::Accessors | Kind::Block));
            let value = parts.nth(1).map(|second| parts.last().unwrap_or(second))?;
            match (declaration.kind(), value.tokens_before().last()?.text) {
                (Kind::For, _) => {
                    builtin::element(self.expression(value.tokens()).filter(|it| it.name != "Dictionary")?)
                }
                (Kind::Constant, _) | (_, ":=") => self.expression(value.tokens()),
                _ => None,
            }
        })
    }

    fn call(&self, call: Call<'t>) -> Option<Type<'t>> {
        match (call.receiver(), self.declarations.of(call.name.token())) {
            (Some([class]), _) if call.name() == "new" => Some(Type::named(class.text)),
            _ if call.is_method() => builtin::method(call.receiver().and_then(|it| self.expression(it)), call.name()),
            (_, Some(function)) if function.kind() == Kind::Function => self.declarations.written_type(function),
            _ => builtin::function(call.name()),
        }
    }
}

fn arithmetic<'t>(left: Option<Type<'t>>, operator: &str, right: Option<Type<'t>>) -> Option<Type<'t>> {
    let either = |test: fn(Type<'t>) -> bool| left.filter(|&it| test(it)).or(right.filter(|&it| test(it)));
    match operator {
        "+" if either(Type::is_text).is_some() => return Some(Type::named("String")),
        "+" if either(Type::is_array).is_some() => return either(Type::is_array),
        "%" if left?.is_text() => return Some(Type::named("String")),
        _ => {}
    }
    match (left?, right?) {
        (left, right) if left == right => Some(left),
        (left, right) if left.is_number() && right.is_number() => Some(Type::named("float")),
        // Times a float, a vector of integers becomes one of floats.
        _ => either(Type::is_vector).filter(|vector| !vector.name.ends_with('i')),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{Tree, lex};

    const HEAD: &str = "const A = B\nconst B = A\nconst TITLE = 'a' + 'b'\nvar a: float\nvar loose = 1\n\
        func names() -> Array[String]: pass\nfunc e(a: bool): pass\n\
        func f(at: Vector2i, b := &'b'):\n\tif b: var a := 1\n\tvar c := at.x * 2\n\tfor d in names(): return ";

    #[test]
    fn follows_declarations() {
        for (expression, expected) in [
            ("a", "float"),
            ("self.a * c", "float"),
            ("-c", "int"),
            ("b", "StringName"),
            ("d", "String"),
            ("names()[0].length()", "int"),
            ("loose + TITLE", "String"),
            ("2 * Vector2.UP", "Vector2"),
            ("not a == c", "bool"),
            ("loose + 1 as int", "int"),
            ("1 if a else 2", "int"),
            ("1 if a else ''", ""),
            ("loose", ""),
            ("A", ""),
            ("func(): pass", "Callable"),
            ("loose & loose", "int"),
            ("loose - c", ""),
            ("c + c", "int"),
            ("c * a", "float"),
            ("c * at", ""),
            ("Vector2.UP * a", "Vector2"),
            ("loose + [1]", "Array"),
            ("TITLE % loose", "String"),
            ("c % c", "int"),
            ("{}", "Dictionary"),
            ("at.a", ""),
            ("loose.UP", ""),
            ("Vector3.AXIS_X", ""),
            ("Plane.PLANE_XY", ""),
            ("0xE", "int"),
            ("1e3", "float"),
            ("^'a'", "NodePath"),
            ("$A", "Node"),
            ("true", "bool"),
            ("names", ""),
            ("Item.new()", "Item"),
            ("Item.make()", ""),
            ("a()", ""),
            ("str(a)", "String"),
            ("len(a)", "int"),
            ("sqrt(a)", "float"),
            ("is_zero_approx(a)", "bool"),
            ("range(c)[0]", "int"),
            ("Color(a)", "Color"),
            ("unknown(a)", ""),
            ("loose.to_lower()", "String"),
            ("loose.size()", ""),
            ("$A.size()", ""),
            ("at.length()", "float"),
            ("TITLE.is_empty()", "bool"),
            ("TITLE.repeat(2)", "String"),
            ("TITLE.split(',')", "PackedStringArray"),
            ("{}.keys()", "Array"),
            ("at.abs()", "Vector2i"),
            ("Vector3.UP.z", "float"),
            ("Rect2i().x", ""),
            ("Rect2().end", "Vector2"),
            ("Rect2i().end", "Vector2i"),
            ("Transform3D().origin", "Vector3"),
            ("Transform3D().basis", "Basis"),
            ("TITLE[0]", "String"),
            ("PackedByteArray()[0]", "int"),
            ("PackedFloat32Array()[0]", "float"),
            ("PackedVector2Array()[0]", "Vector2"),
            ("PackedVector3Array()[0]", "Vector3"),
        ] {
            let source = format!("{HEAD}{expression}");
            let tokens = lex(&source).tokens;
            let tree = Tree::parse(&source, &tokens);
            let returned = &tree.nodes().rfind(|node| node.kind() == Kind::Return).unwrap().tokens()[1..];
            assert_eq!(Declarations::new(&tree).type_of(returned).map_or("", |it| it.name), expected, "{expression}");
        }
    }
}
