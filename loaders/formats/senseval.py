"""Senseval-2 lexical samples: a <lexelt> of <instance>s, each with a <head> in its <context>."""

from collections.abc import Iterator

from wsigraph.loaders.reading import markup
from wsigraph.loaders.reading.documents import document, inside
from wsigraph.loaders.reading.files import File
from wsigraph.loaders.reading.passage import Passage, marked
from wsigraph.loaders.reading.tags import headword


def recognises(file: File) -> bool:
    return markup.root(file) in ("corpus", "lexelt") and "<lexelt" in file.head


def read(file: File) -> Iterator[Passage]:
    for element in markup.records(file, lambda element: markup.name(element) == "instance"):
        lexelt = element.getparent()
        lemma = headword(lexelt.get("item", ""), lexelt.get("pos", ""))
        fields = markup.attributes(element)
        fields["sense"] = " ".join(a.get("senseid", "") for a in element.iter("{*}answer"))
        id = fields.pop("id", "")
        name = inside(file.name, id or element.sourceline)
        context, head = element.find("{*}context"), element.find("{*}context//{*}head")
        if head is None or not markup.text(head).strip():
            file.summary.skip("instances with no <head>", name)
        else:
            start = len(markup.text_before(head, context))
            end = start + len(markup.text(head))
            yield marked(document(name, fields), markup.text(context), start, end, lemma, id)
