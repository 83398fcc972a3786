import QtQuick
import Lockstep

// One choice among many, from a menu. The owner sets `current` in answer to `chosen`.
Pressable {
    id: control

    property list<string> labels
    property list<string> notes
    property int current: 0
    property string pattern: "%1" // what the button says of the choice

    signal chosen(int index)

    text: pattern.arg(labels[current] ?? "")
    implicitWidth: implicitContentWidth + leftPadding + rightPadding
    implicitHeight: 30
    leftPadding: Theme.gap
    rightPadding: Theme.sectionGap
    enabled: labels.length > 0
    Accessible.role: Accessible.ComboBox
    onClicked: menu.open()

    contentItem: Words {
        text: control.text
        font.pixelSize: Theme.controlFont
        font.weight: Font.Medium
        verticalAlignment: Text.AlignVCenter
        elide: Text.ElideRight
    }

    background: Box {
        radius: 7
        color: control.hovered ? Theme.well : Theme.card
        outline: Theme.line

        Note {
            anchors.verticalCenter: parent.verticalCenter
            x: parent.width - 19
            text: "▼"
            font.pixelSize: Theme.leastFont
        }
    }

    PopupMenu {
        id: menu

        width: control.notes.length > 0 ? 440 : Math.max(200, control.width)
        labels: control.labels
        notes: control.notes
        onChosen: index => control.chosen(index)
    }
}
