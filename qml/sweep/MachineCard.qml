import QtQuick
import Lockstep

// A picture of the machine, with a caption above, a note below, and a tooltip for the part under the pointer.
Card {
    id: card

    required property MachineItem picture
    property alias title: caption.text
    property alias note: foot.text
    property alias extras: beside.data
    readonly property rect room: Qt.rect(12, 34, width - 24, foot.y - 42)

    Accessible.role: Accessible.Chart
    Accessible.name: title
    Accessible.description: note

    Caption {
        id: caption

        x: Theme.inset
        y: Theme.gap
        width: beside.x - x - Theme.itemGap
        elide: Text.ElideRight
    }

    Row {
        id: beside

        x: card.width - width - 36
        y: 18 - height / 2
        spacing: Theme.gap
    }

    ExportButton {
        x: card.width - width - Theme.itemGap
        y: 7
        subject: card
        title: card.title
    }

    Note {
        id: foot

        x: Theme.inset
        y: card.height - height - Theme.gap
        width: card.width - 2 * Theme.inset
        font.pixelSize: card.width > 560 ? Theme.bodyFont : Theme.noteFont
        wrapMode: Text.Wrap
    }

    HoverHandler {
        id: hover
    }

    Item {
        x: card.room.x
        y: card.room.y
        width: card.room.width
        height: card.room.height
        z: 1

        Hint {
            text: hover.hovered ? card.picture.describe(card.picture.mapFromItem(card, hover.point.position)) : ""
        }
    }
}
