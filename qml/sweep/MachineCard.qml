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

        x: 12
        y: 10
        width: beside.x - x - 6
        elide: Text.ElideRight
    }

    Row {
        id: beside

        x: card.width - width - 36
        y: 18 - height / 2
        spacing: 10
    }

    ExportButton {
        x: card.width - width - 6
        y: 7
        subject: card
        title: card.title
    }

    Note {
        id: foot

        x: 12
        y: card.height - height - 10
        width: card.width - 24
        font.pixelSize: card.width > 560 ? 14 : 12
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
