import QtQuick
import Lockstep

// Stands in the bottom margin for the transport, and brings that back while the pointer is there.
Item {
    id: footer

    property alias text: note.text

    anchors.bottom: parent.bottom
    width: parent.width
    height: pointer.hovered ? 66 : Theme.padding + 4

    HoverHandler {
        id: pointer
    }

    Binding {
        target: Theme
        property: "bare"
        value: footer.visible && note.text !== "" && !pointer.hovered
    }

    Note {
        id: note

        visible: Theme.bare
        x: Theme.padding + Theme.labelGap
        anchors.bottom: parent.bottom
        font.pixelSize: Theme.labelFont
    }

    Note {
        visible: Theme.bare
        x: footer.width - width - note.x
        anchors.bottom: parent.bottom
        text: qsTr("Page Down goes on · point here for the controls · Esc leaves")
        font.pixelSize: Theme.labelFont
    }
}
