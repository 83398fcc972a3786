import QtQuick
import Lockstep

// A course's Markdown. An underlined term gives its meaning, and a link its address; neither leads anywhere.
Words {
    id: prose

    property string markdown: ""
    property bool withTerms: true
    readonly property int pictureWidth: markdown.includes("![") ? width : 0 // other text need not be set afresh for each width
    readonly property string link: pointer.hovered ? linkAt(pointer.point.position.x, pointer.point.position.y) : ""

    visible: markdown !== ""
    text: markdown === "" ? "" : App.classroom.richText(markdown, color, Theme.syntax.kernelName, withTerms, pictureWidth)
    textFormat: Text.RichText // richText() escapes all that the author wrote
    wrapMode: Text.Wrap
    lineHeight: 1.08
    Accessible.role: Accessible.StaticText
    Accessible.name: markdown
    onLinkChanged: {
        spot.x = pointer.point.position.x;
        spot.y = pointer.point.position.y - 8;
    }

    HoverHandler {
        id: pointer
    }

    Item {
        id: spot

        width: 1
        height: 18

        Hint {
            text: prose.link.startsWith("term:") ? App.classroom.meaningOf(prose.link.slice(5)) : prose.link
            focused: prose.link !== ""
        }
    }
}
