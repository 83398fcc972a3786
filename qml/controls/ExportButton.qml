import QtQuick
import Lockstep

// Saves `subject` as PNG, SVG or PDF. Every plot has one.
Pressable {
    id: control

    required property Item subject
    required property string title
    readonly property Exporter exporter: Exporter {
        subject: control.subject
        title: control.title
        ink: Theme.ink
        onFailed: message => {
            complaint.text = message;
            failure.open();
        }
    }
    readonly property bool exported: false

    text: "Export " + title
    hint: "Export as PNG, SVG or PDF"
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
            font.pixelSize: 13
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

    PopupMenu {
        id: formats

        x: control.width - width * Theme.zoom
        width: 230
        labels: ["PNG", "SVG", "PDF"]
        notes: ["Pixels, for slides and chat", "Vectors, for the web or an editor", "Vectors, for LaTeX and print"]
        onChosen: index => control.exporter.askAndSave(labels[index].toLowerCase())
    }

    Flyout {
        id: failure

        x: control.width - width * Theme.zoom
        width: 340
        padding: 0

        Banner {
            id: complaint

            width: failure.width
            severe: true
        }
    }
}
