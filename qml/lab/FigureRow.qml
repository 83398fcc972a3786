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

        width: row.width - figure.width - 8
        text: row.label
        font.pixelSize: 13
        wrapMode: Text.Wrap
    }

    Words {
        id: figure

        anchors.right: parent.right
        text: row.value
        font.pixelSize: 13
        font.weight: Font.DemiBold
    }

    Hint {
        text: row.help
    }
}
