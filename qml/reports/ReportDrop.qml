pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// Takes dropped files or text. With a report open, the right half compares the new one with it.
DropArea {
    id: area

    required property ReportsSession session
    readonly property int halves: session.count > 0 ? 2 : 1

    onEntered: drag => drag.accepted = drag.hasUrls || drag.hasText
    onDropped: drop => {
        const asAfter = drop.x > width / 2;
        drop.accept(Qt.CopyAction); // after a move, the file manager would delete it
        if (drop.hasUrls)
            session.openFiles(drop.urls, asAfter);
        else
            session.openText(drop.text, asAfter);
    }

    Repeater {
        model: area.containsDrag ? area.halves : 0

        Card {
            id: half

            required property int index
            readonly property bool aimed: area.halves === 1 || (area.drag.x > area.width / 2) === (index === 1)

            x: index * (width + Theme.gap)
            width: (area.width + Theme.gap) / area.halves - Theme.gap
            height: area.height
            opacity: 0.94
            color: aimed ? Theme.accentWash : Theme.card
            outline: aimed ? Theme.accent : Theme.line
            outlineWidth: 2

            Words {
                anchors.centerIn: parent
                text: half.index === 0 ? qsTr("Drop to open it") : qsTr("Drop to compare it, as after")
                font.pixelSize: Theme.titleFont
                font.weight: Font.DemiBold
            }
        }
    }
}
