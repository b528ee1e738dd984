"""Stands in for pywin32 and Word. It fails on each trap that others have recorded, and logs what it is asked to do.

It knows text and the plainest revisions, and says nothing of what Word would write.
"""

import io
import json
import os
import sys
import types
import zipfile
from pathlib import Path
from xml.dom import minidom

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
MOOD = os.environ.get("STAND_IN_MOOD", "")
KILL_ON_CLOSE = 0x2000
USER = {"UserName": "Owner", "UseLocalUserInfo": False, "SmartCutPaste": True, "SmartSelection": True}
state = types.SimpleNamespace(initialized=False, words=0, names=set())


def log(event, **facts):
    with open(os.environ["STAND_IN_LOG"], "a", encoding="utf-8") as file:
        print(json.dumps({"event": event, **facts}), file=file)


def require(condition, trap):
    if not condition:
        log("trap", trap=trap)
        raise AssertionError(trap)


class ComError(Exception):
    def __init__(self, code, own=None):
        self.hresult, self.excepinfo = code - 2**32, own and (0, "Word", "", "", 0, own - 2**32)


class Properties:
    def __init__(self, site):
        self.__dict__["site"] = site

    def __setattr__(self, name, value):
        self.site.record(name, value)


class Range:
    def __init__(self, document, text, start, end):
        self.__dict__.update(document=document, text=text, Start=start, End=end)

    def __setattr__(self, name, value):
        require(name != "Text", "assigning Range.Text destroys comments")
        self.__dict__[name] = value

    def record(self, call, value=None):
        word = self.document.word
        require(not word.Options.SmartCutPaste and not word.Options.SmartSelection, "smart editing moves spaces")
        require(word.Options.UseLocalUserInfo, "the account's name would be used")
        before, selected = self.text[: self.Start], self.text[self.Start : self.End]
        tracked = self.document.TrackRevisions
        log("edit", call=call, value=value, before=before, selected=selected, author=word.UserName, tracked=tracked)

    def InsertAfter(self, text):
        self.record("InsertAfter", text)
        self.text = self.text[: self.End] + text + self.text[self.End :]
        self.End += len(text)

    def InsertBefore(self, text):
        self.record("InsertBefore", text)

    def InsertParagraph(self):
        self.record("InsertParagraph")

    def Delete(self):
        self.record("Delete")

    def SetRange(self, start, end):
        self.Start, self.End = start, end

    def MoveEnd(self, _, count):
        self.End += count

    def Paragraphs(self, _):
        start, end = self.text.rfind("\r", 0, self.Start) + 1, self.text.index("\r", self.Start) + 1
        return types.SimpleNamespace(Range=Range(self.document, self.text, start, end), Next=lambda: None)

    Font = ParagraphFormat = property(Properties)


class Revisions:
    """Those of one story. Resolving one makes all that were fetched before it stale."""

    def __init__(self, document, root):
        self.document, self.root = document, root

    def nodes(self):
        return [each for each in self.root.getElementsByTagNameNS(W, "*") if each.localName in ("ins", "del")]

    def resolve(self, nodes, kept, age):
        require(not self.document.TrackRevisions, "resolving while tracking")
        require(age == self.document.age, "the revisions have shifted")
        self.document.age += 1
        for node in nodes:
            for text in node.getElementsByTagNameNS(W, "delText"):
                text.tagName = "w:t"
            for child in list(node.childNodes) if node.localName == kept else []:
                node.parentNode.insertBefore(child, node)
            node.parentNode.removeChild(node)

    def __iter__(self):
        for node in self.nodes():
            yield types.SimpleNamespace(
                Author=node.getAttributeNS(W, "author"),
                Accept=lambda node=node, age=self.document.age: self.resolve([node], "ins", age),
                Reject=lambda node=node, age=self.document.age: self.resolve([node], "del", age),
            )

    def AcceptAll(self):
        self.resolve(self.nodes(), "ins", self.document.age)

    def RejectAll(self):
        self.resolve(self.nodes(), "del", self.document.age)


class Document:
    def __init__(self, word, content):
        self.word, self.age, self.TrackRevisions, self.TrackFormatting = word, 0, True, False
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            self.parts = {name: archive.read(name) for name in archive.namelist()}
        stories = [name for name in self.parts if name.startswith(("word/document.", "word/header", "word/footnotes"))]
        self.roots = {name: minidom.parseString(self.parts[name]) for name in stories}
        self.Revisions = Revisions(self, self.roots["word/document.xml"])
        # Headers after the first are only reached through NextStoryRange.
        firsts = {}
        for name, root in self.roots.items():
            kind = name.rstrip("0123456789.xml")
            firsts[kind] = types.SimpleNamespace(Revisions=Revisions(self, root), NextStoryRange=firsts.get(kind))
        self.StoryRanges = list(firsts.values())
        word.documents.append(self)

    def __getattr__(self, name):
        require(name != "RejectAllRevisions", "RejectAllRevisions leaves an empty last paragraph")
        raise AttributeError(name)

    def Windows(self, _):
        return types.SimpleNamespace(Hwnd=self.word.number)

    def Bookmarks(self, name):
        for root in self.roots.values():
            text, found = "", None
            for paragraph in root.getElementsByTagNameNS(W, "p"):
                for node in paragraph.getElementsByTagNameNS(W, "*"):
                    # As in Word, deleted text and field codes count.
                    if node.localName in ("t", "delText", "instrText"):
                        text += "".join(each.data for each in node.childNodes)
                    if node.localName == "bookmarkStart" and node.getAttributeNS(W, "name") == name:
                        found = node, len(text)
                text += "\r"
            if found:
                return types.SimpleNamespace(
                    Range=Range(self, text, found[1], found[1]),
                    Delete=lambda start=found[0]: [start.parentNode.removeChild(n) for n in (start.nextSibling, start)],
                )
        raise ComError(0x80020009, 0x800A1735)

    def SaveAs2(self, path, file_format):
        require(file_format == 16, "another format can give flat XML")
        require(self.TrackRevisions and not self.TrackFormatting, "the document's settings were not put back")
        with zipfile.ZipFile(path, "w") as archive:
            for name, content in self.parts.items():
                archive.writestr(name, self.roots[name].toxml("UTF-8") if name in self.roots else content)

    def Close(self, saving):
        require(saving == 0, "closing would ask to save")
        self.word.documents.remove(self)


class Word:
    Build = "16.0.0"

    def __init__(self):
        require(state.initialized, "COM was not initialized")
        state.words += 1
        self.number, self.documents, self.Documents = state.words, [], self
        self.Visible, self.DisplayAlerts, self.AutomationSecurity = True, -1, 1
        self.UserName, self.Options = USER["UserName"], types.SimpleNamespace(**USER)
        self.is_busy, self.saw_bad_file = True, False
        log("start", word=self.number)

    def Open(self, path, confirm, _, recent):
        require(self.DisplayAlerts == 0, "a dialog would block for ever")
        require(self.AutomationSecurity == 3 and not self.Visible, "macros would run, or a window show")
        require(not confirm and not recent, "a prompt would show, or the user's recent files change")
        require(not self.saw_bad_file, "after a bad file, Word can return empty documents")
        if self.is_busy:
            self.is_busy = False
            raise ComError(0x80010001)
        require(Path(path).name not in state.names, "Word knows documents by their base name")
        state.names.add(Path(path).name)
        content = Path(path).read_bytes()
        body = zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml")
        if b"<w:highlight/>" in body and MOOD != "repairs-in-silence":
            self.saw_bad_file = True
            raise ComError(0x80020009, 0x800A16A0)
        if MOOD == "asks-for-passwords" and b"Sample" not in body:
            raise ComError(0x80020009, 0x800A1520)
        return Document(self, content)

    def CompareDocuments(self, original, revised, destination, _, *rest):
        require(destination == 2 and len(rest) == 12 and rest[-1], "comparing would change an input, or warn")
        log("compare", author=rest[-2], same=original is revised)
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            for name, content in revised.parts.items():
                archive.writestr(name, content)
        return Document(self, packed.getvalue())

    def Quit(self, saving):
        require(saving == 0 and not self.documents, "a document was left open")
        require({**vars(self.Options), "UserName": self.UserName} == USER, "the user's settings were not put back")
        log("quit", word=self.number)


def assign(job, process):
    require(job.flags & KILL_ON_CLOSE, "Word would outlive a killed adapter")
    log("bound", word=process - 1000)


def module(name, **members):
    sys.modules[name] = types.ModuleType(name)
    vars(sys.modules[name]).update(members)
    return sys.modules[name]


module("pythoncom", CoInitialize=lambda: setattr(state, "initialized", True))
module("pywintypes", com_error=ComError)
module("win32api", OpenProcess=lambda _access, _inherit, process: process)
module("win32process", GetWindowThreadProcessId=lambda window: (1, 1000 + window))
module(
    "win32job",
    JobObjectExtendedLimitInformation=9,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE=KILL_ON_CLOSE,
    CreateJobObject=lambda *_: types.SimpleNamespace(flags=0, Close=lambda: None),
    QueryInformationJobObject=lambda *_: {"BasicLimitInformation": {"LimitFlags": 0}},
    SetInformationJobObject=lambda job, _, limits: setattr(job, "flags", limits["BasicLimitInformation"]["LimitFlags"]),
    AssignProcessToJobObject=assign,
)
client = module(
    "win32com.client",
    DispatchEx=lambda _: Word(),
    Dispatch=lambda _: require(False, "Dispatch takes over the user's own Word"),
)
module("win32com", client=client)
