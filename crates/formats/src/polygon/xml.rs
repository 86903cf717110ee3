//! Short ways through `problem.xml`.

use roxmltree::Node;

use super::FILE;
use crate::error::{FormatError, Result};

/// The elements at a path such as `assets/solutions/solution`.
pub(super) fn all<'a>(node: Node<'a, 'a>, path: &str) -> Vec<Node<'a, 'a>> {
    path.split('/').fold(vec![node], |nodes, name| {
        nodes.iter().flat_map(Node::children).filter(|child| child.has_tag_name(name)).collect()
    })
}

pub(super) fn first<'a>(node: Node<'a, 'a>, path: &str) -> Option<Node<'a, 'a>> {
    all(node, path).into_iter().next()
}

/// The text of a child that must be there.
pub(super) fn text<'a>(node: Node<'a, 'a>, name: &str) -> Result<&'a str> {
    let text = first(node, name).and_then(|child| child.text()).map(str::trim);
    text.ok_or_else(|| FormatError::invalid(FILE, format!("<{name}> is missing")))
}

/// An attribute that is there and not empty.
pub(super) fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attribute(name).filter(|value| !value.is_empty())
}

pub(super) fn number(what: &str, text: &str) -> Result<f64> {
    text.parse().map_err(|_| FormatError::invalid(FILE, format!("{what} is {text:?}, which is not a number")))
}
