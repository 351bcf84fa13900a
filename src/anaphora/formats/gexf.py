"""A character network as GEXF 1.2, which Gephi and NetworkX open."""

import re
from collections.abc import Iterable, Mapping
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from anaphora.books.network import CharacterNetwork, Edge, Node
from anaphora.core.errors import AnaphoraError
from anaphora.core.findings import Findings
from anaphora.formats.ids import TableIds

NAMESPACE = "http://www.gexf.net/1.2draft"

_NODE_ATTRIBUTES = {"type": "string", "count": "integer", "quotations": "integer"}
_EDGE_ATTRIBUTES = {"source_speaks": "integer", "target_speaks": "integer"}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class GexfFile:
    """One file, which holds one document's graph."""

    def __init__(self, known_ids: Iterable[str]) -> None:
        self._ids = TableIds(known_ids)
        self._is_written = False

    def graph(self, result: Findings, network: CharacterNetwork) -> str:
        """Edges have no direction, and an attribute says how much each end speaks to the other."""
        if self._is_written:
            raise AnaphoraError(
                "GEXF holds one document's network, and this is a second: ask for CSV or JSON,"
                " or give a file for each document and --output FOLDER/"
            )
        self._is_written = True
        ids = self._ids.of(result)
        root = Element("gexf", xmlns=NAMESPACE, version="1.2")
        graph = SubElement(root, "graph", defaultedgetype="undirected", mode="static")
        _declare(graph, "node", _NODE_ATTRIBUTES)
        _declare(graph, "edge", _EDGE_ATTRIBUTES)
        nodes, edges = SubElement(graph, "nodes"), SubElement(graph, "edges")
        for node in network.nodes:
            _add_values(SubElement(nodes, "node", id=ids[node.id], label=node.name), node, _NODE_ATTRIBUTES)
        for number, edge in enumerate(network.edges):
            ends = {"source": ids[edge.source], "target": ids[edge.target]}
            element = SubElement(edges, "edge", ends, id=str(number), weight=str(edge.weight))
            _add_values(element, edge, _EDGE_ATTRIBUTES)
        indent(root)
        xml = _NOT_IN_XML.sub("\ufffd", tostring(root, "unicode"))
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'


def _declare(graph: Element, owner: str, attributes: Mapping[str, str]) -> None:
    declarations = SubElement(graph, "attributes", {"class": owner})
    for name, type in attributes.items():
        SubElement(declarations, "attribute", id=name, title=name, type=type)


def _add_values(element: Element, owner: Node | Edge, attributes: Iterable[str]) -> None:
    values = SubElement(element, "attvalues")
    for name in attributes:
        value = getattr(owner, name)
        if value is not None:
            SubElement(values, "attvalue", {"for": name, "value": str(value)})
