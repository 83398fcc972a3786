pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import Lockstep

// The report as it arrived. The table's two cells are a line's number and its text.
Card {
    id: card

    required property ReportTable table

    function reveal(): void {
        list.positionViewAtIndex(table.current, ListView.Contain);
    }

    objectName: "text"

    Connections {
        function onCurrentChanged(): void {
            Qt.callLater(card.reveal);
        }

        target: card.table
    }

    ListView {
        id: list

        property real widest: 0

        function widen(): void {
            contentWidth = widest;
        }

        anchors.fill: parent
        anchors.margins: 6
        model: card.visible ? card.table : null
        flickableDirection: Flickable.AutoFlickIfNeeded
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        onCountChanged: widest = 0
        onWidestChanged: Qt.callLater(widen) // not at once, since that would make more delegates

        ScrollBar.vertical: CodeScrollBar {
        }

        ScrollBar.horizontal: CodeScrollBar {
        }

        delegate: Rectangle {
            id: line

            required property int index
            required property list<string> cells

            width: Math.max(list.width, list.contentWidth)
            height: 18
            color: index === card.table.current ? Theme.accentWash : "transparent"
            Component.onCompleted: list.widest = Math.max(list.widest, words.x + words.implicitWidth + 16)

            Mono {
                width: 58
                text: line.cells[0] ?? ""
                color: Theme.muted
                horizontalAlignment: Text.AlignRight
            }

            Mono {
                id: words

                x: 72
                text: line.cells[1] ?? ""
            }
        }
    }
}
