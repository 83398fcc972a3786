import QtQuick
import Lockstep

// One variant's median, with a whisker from its least run to its greatest.
Item {
    id: bar

    required property int stake
    required property int variant
    required property bool isGain
    required property real fill
    required property real least
    required property real most
    required property string value
    required property string ratio
    required property string help
    readonly property real span: width - 128

    objectName: "bar " + stake + " " + variant
    Accessible.role: Accessible.StaticText
    Accessible.name: value + ". " + help

    Rectangle {
        width: 1
        height: bar.height
        color: Theme.muted
    }

    Rectangle {
        anchors.verticalCenter: parent.verticalCenter
        x: 1
        width: bar.fill > 0 ? Math.max(2, bar.fill * bar.span) : 0
        height: Math.round(Math.min(22, bar.height - 8))
        color: bar.isGain ? Theme.holding : Theme.danger
    }

    Rectangle {
        anchors.verticalCenter: parent.verticalCenter
        x: 1 + bar.least * bar.span
        width: (bar.most - bar.least) * bar.span
        height: 2
        color: Theme.text
    }

    Row {
        anchors.verticalCenter: parent.verticalCenter
        x: 8 + Math.max(bar.fill, bar.most) * bar.span
        spacing: Theme.itemGap

        Words {
            id: figure

            text: bar.value
            font.pixelSize: Theme.controlFont
            font.weight: Font.DemiBold
        }

        Note {
            anchors.baseline: figure.baseline
            text: bar.ratio
        }
    }

    Hint {
        text: bar.help
    }
}
