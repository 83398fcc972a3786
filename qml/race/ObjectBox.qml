import QtQuick
import QtQuick.Layouts
import Lockstep

// The frame and the heading of a struct, an array or an allocated object. Its fields are drawn over it.
Box {
    id: box

    required property string name
    required property string life
    required property real line
    required property real span
    required property var holders
    property Stepper stepper
    property real pitch: 22
    readonly property var lifeWords: ({
            "live": qsTr("live"),
            "local": qsTr("local"),
            "queued": qsTr("queued to free"),
            "freed": qsTr("freed"),
            "returned": qsTr("returned")
        })
    readonly property bool dead: life === "freed" || life === "returned"
    readonly property color tone: dead ? Theme.danger : life === "queued" ? Theme.waiting : life === "live" ? Theme.holding : Theme.line

    objectName: "object " + name
    y: line * pitch
    height: span * pitch
    radius: 7
    color: dead ? Theme.dangerWash : "transparent"
    outline: tone
    outlineWidth: life === "" || life === "local" ? 1 : 1.5

    RowLayout {
        x: Theme.itemGap
        y: 1
        width: box.width - 2 * Theme.itemGap
        height: box.pitch
        spacing: Theme.labelGap

        Mono {
            text: box.name
            font.pixelSize: Math.round(box.pitch * 0.58)
            font.weight: Font.Bold
            font.strikeout: box.dead
            Layout.fillWidth: true
        }

        Badges {
            stepper: box.stepper
            hues: box.holders
            most: 2
        }

        Words {
            text: box.lifeWords[box.life] ?? ""
            color: box.life === "queued" ? Theme.text : box.life === "local" ? Theme.muted : box.tone
            font.pixelSize: Theme.labelFont
            font.weight: Font.DemiBold
        }
    }

    Item {
        width: box.width
        height: box.pitch

        Hint {
            text: box.holders.length > 0 ? qsTr("%1. The letters are the actors that hold a pointer to it.").arg(box.name) : box.name
        }
    }
}
