import QtQuick
import Lockstep

Item {
    id: row

    required property string label
    required property string value
    required property string help

    width: parent ? parent.width : 0
    implicitHeight: name.height
    Accessible.role: Accessible.StaticText
    Accessible.name: label + ": " + value

    Words {
        id: name

        width: row.width - figure.width - Theme.groupGap
        text: row.label
        font.pixelSize: Theme.controlFont
        wrapMode: Text.Wrap
    }

    Words {
        id: figure

        anchors.right: parent.right
        text: row.value
        font.pixelSize: Theme.controlFont
        font.weight: Font.DemiBold
    }

    Hint {
        text: row.help
    }
}
