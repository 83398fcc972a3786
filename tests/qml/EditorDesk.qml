import QtQuick
import QtQuick.Layouts
import Lockstep

// The editor's three components by themselves.
Rectangle {
    id: root

    readonly property Editor editor: Editor {
    }
    readonly property alias pane: editorPane
    property int escapedKeys: 0 // those that would have driven the page

    width: 760
    height: 560
    color: Theme.window
    Keys.onPressed: event => escapedKeys += [Qt.Key_Control, Qt.Key_Shift].includes(event.key) ? 0 : 1

    ColumnLayout {
        anchors.fill: parent
        anchors.margins: Theme.padding

        FileBar {
            editor: root.editor
            Layout.fillHeight: false
        }

        EditorPane {
            id: editorPane

            editor: root.editor
            focus: true
            Layout.fillWidth: true
            Layout.fillHeight: true
        }
    }

    EditorOverlay {
        editor: root.editor
    }

    ThemedToolTip {
    }
}
