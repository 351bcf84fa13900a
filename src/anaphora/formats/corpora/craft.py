"""CRAFT: biomedical papers with identity chains."""

import tarfile
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from anaphora.core.document import Document, Mention
from anaphora.formats.builder import group
from anaphora.formats.corpora.splits import Split
from anaphora.result import Resolution
from anaphora.text.files import opened


def craft(folder: Path, split: Split) -> Iterator[Resolution]:
    """From `train-and-dev.tar.xz`, which is laid out like the repository. Mentions with gaps are left out."""
    with opened(folder / "train-and-dev.tar.xz") as packed, tarfile.open(fileobj=packed) as archive:
        files = {
            Path(member.name).name: file.read() for member in archive if (file := archive.extractfile(member))
        }
    for article in files[f"craft-ids-{split}.txt"].decode().split():
        text = files[f"{article}.txt"].decode()
        annotation = ElementTree.fromstring(files[f"{article}.xml"])
        yield Resolution(Document(text, article), group(set(_mentions(text, annotation))))


def _mentions(text: str, annotation: ElementTree.Element) -> Iterator[tuple[str, Mention]]:
    """Each mention with its chain. A chain's own span is its first mention."""
    spans = {phrase.attrib["id"]: phrase.findall("span") for phrase in annotation.iter("annotation")}
    phrases = {vertex.attrib["id"]: vertex.attrib["annotation"] for vertex in annotation.iter("vertex")}
    for triple in annotation.iterfind(".//triple[@property='Coreferring strings']"):
        chain = triple.attrib["subject"]
        for vertex in (chain, triple.attrib["object"]):
            parts = spans[phrases[vertex]]
            if len(parts) == 1:
                start, end = int(parts[0].attrib["start"]), int(parts[0].attrib["end"])
                yield chain, Mention(start, end, text[start:end])
