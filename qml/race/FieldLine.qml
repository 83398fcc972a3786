import QtQuick
import QtQuick.Layouts
import Lockstep

Item {
    id: field

    required property string label
    required property string value
    required property real line
    required property bool boxed
    required property bool dead
    required property string touch
    required property var holders
    property Stepper stepper
    property real pitch: 22
    readonly property int type: Math.round(pitch * 0.56)

    objectName: "field " + label
    y: line * pitch
    height: pitch
    Accessible.role: Accessible.StaticText
    Accessible.name: label + " " + value

    Box {
        anchors.fill: parent
        anchors.leftMargin: field.boxed ? Theme.lineGap : 0
        anchors.rightMargin: anchors.leftMargin
        visible: field.touch !== ""
        radius: 5
        color: field.touch === "wrote" ? Theme.waitingWash : field.touch === "read" ? Theme.accentWash : Theme.card
        outline: field.touch === "fault" ? Theme.danger : "transparent"
        outlineWidth: 2
    }

    RowLayout {
        anchors.fill: parent
        anchors.leftMargin: Theme.itemGap
        anchors.rightMargin: Theme.itemGap
        spacing: Theme.labelGap
        opacity: field.dead && field.touch === "" ? 0.6 : 1

        Mono {
            text: field.label
            font.pixelSize: field.type
            elide: Text.ElideMiddle
            Layout.fillWidth: true
        }

        Mono {
            text: field.value
            font.pixelSize: field.type
            font.weight: Font.Bold
            Layout.maximumWidth: field.width * 0.66
        }

        Badges {
            stepper: field.stepper
            hues: field.holders
        }
    }
}
