import QtQuick
import Lockstep

// Saves `subject` as PNG, SVG or PDF, or copies it. Every plot, scene and schedule has one.
Pressable {
    id: control

    required property Item subject
    required property string title
    property int margin: 0
    readonly property Exporter exporter: Exporter {
        margin: control.margin
        subject: control.subject
        title: control.title
        ink: Theme.ink
        onFailed: message => {
            complaint.text = message;
            failure.open();
        }
    }
    readonly property bool exported: false

    text: qsTr("Export %1").arg(title)
    hint: qsTr("Export as PNG, SVG or PDF, or copy as a picture")
    implicitWidth: 24
    implicitHeight: 20
    ringRadius: 7
    z: 1
    onClicked: formats.open()

    // An arrow into a tray.
    contentItem: Item {
        Words {
            anchors.horizontalCenter: parent.horizontalCenter
            y: -1
            text: "↓"
            color: control.hovered ? Theme.text : Theme.muted
            font.pixelSize: Theme.controlFont
            font.weight: Font.DemiBold
        }

        Box {
            x: 6
            y: 15
            width: 12
            height: 1.5
            color: control.hovered ? Theme.text : Theme.muted
        }
    }

    background: Box {
        radius: 5
        color: control.hovered ? Theme.well : "transparent"
    }

    ThemedMenu {
        id: formats

        x: control.width - width
        width: 230
        labels: [qsTr("PNG"), qsTr("SVG"), qsTr("PDF"), qsTr("Copy picture")]
        notes: [qsTr("Pixels, for slides and chat"), qsTr("Vectors, for the web or an editor"), qsTr("Vectors, for LaTeX and print"), qsTr("To paste into a slide")]
        onChosen: index => index === 3 ? control.exporter.copy() : control.exporter.askAndSave(["png", "svg", "pdf"][index])
    }

    Flyout {
        id: failure

        x: control.width - width
        width: 340
        padding: 0

        Banner {
            id: complaint

            width: failure.width
            severe: true
        }
    }
}
