pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Controls.Basic
import Lockstep

// The report as it arrived. The table's two cells are a line's number and its text.
Card {
    id: card

    required property ReportTable table

    objectName: "text"

    // Not at once: a new width makes more delegates, and the list may not have its rows yet.
    Timer {
        id: soon

        property bool revealing: false

        interval: 0
        onTriggered: {
            list.contentWidth = list.widest;
            if (revealing)
                list.positionViewAtIndex(card.table.current, ListView.Contain);
            revealing = false;
        }
    }

    Connections {
        function onCurrentChanged(): void {
            soon.revealing = true;
            soon.start();
        }

        target: card.table
    }

    ListView {
        id: list

        property real widest: 0

        anchors.fill: parent
        anchors.margins: Theme.itemGap
        model: card.visible ? card.table : null
        flickableDirection: Flickable.AutoFlickIfNeeded
        boundsBehavior: Flickable.StopAtBounds
        clip: true
        cacheBuffer: 0 // rows made in the background could outlive their model
        onCountChanged: widest = 0
        onWidestChanged: soon.start()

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
