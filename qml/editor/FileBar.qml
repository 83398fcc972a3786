import QtQuick
import QtQuick.Layouts
import Lockstep

// The file commands. Their keys work while it is visible.
RowLayout {
    id: bar

    required property Editor editor
    property bool compact: false // leaves out the buttons that only an editor needs
    readonly property bool listening: visible && enabled && !editor.question.open && !editor.recoverable

    function nameOf(path: string): string {
        return path.slice(path.lastIndexOf("/") + 1);
    }

    spacing: Theme.itemGap

    PushButton {
        text: qsTr("New")
        hint: qsTr("Start from a template (Ctrl+N)")
        onClicked: templates.open()

        ThemedMenu {
            id: templates

            labels: bar.editor.templateTitles
            notes: bar.editor.templateNotes
            onChosen: index => bar.editor.newFromTemplate(index)
        }
    }

    PushButton {
        text: qsTr("Open")
        hint: qsTr("Open a .c, .litmus or .lockstep file (Ctrl+O). You can also drop one on the window.")
        onClicked: bar.editor.chooseAndOpen()
    }

    PushButton {
        text: qsTr("Recent")
        hint: qsTr("The files opened or saved last")
        enabled: bar.editor.recentFiles.length > 0
        onClicked: recent.open()

        ThemedMenu {
            id: recent

            labels: Array.from(bar.editor.recentFiles).map(path => bar.nameOf(path))
            notes: bar.editor.recentFiles
            noteElision: Text.ElideMiddle
            onChosen: index => bar.editor.openFile(bar.editor.recentFiles[index])
        }
    }

    PushButton {
        visible: !bar.compact
        text: qsTr("Save")
        hint: qsTr("Save the text (Ctrl+S)")
        onClicked: bar.editor.save()
    }

    PushButton {
        visible: !bar.compact
        text: qsTr("Save as")
        hint: qsTr("Save the source as a .c or a .litmus file, with what it includes beside it (Ctrl+Shift+S)")
        onClicked: bar.editor.saveAsSource()
    }

    PushButton {
        text: qsTr("Save moment")
        hint: qsTr("Save one .lockstep file with the source, the settings and the steps so far, to hand out (Ctrl+M)")
        onClicked: bar.editor.saveAsMoment()
    }

    Note {
        id: status

        property string lastSaved: ""

        objectName: "file status"
        text: lastSaved !== "" ? qsTr("Saved %1").arg(lastSaved) : bar.editor.modified ? qsTr("Unsaved changes") : ""
        leftPadding: Theme.labelGap
        elide: Text.ElideRight
        Layout.fillWidth: true
        Layout.preferredWidth: 110 // not the text's, or the buttons round it would move
        Accessible.role: Accessible.StatusBar
        Accessible.name: text
    }

    Connections {
        function onSaved(path: string): void {
            status.lastSaved = bar.nameOf(path);
        }

        function onChanged(): void {
            status.lastSaved = "";
        }

        target: bar.editor
    }

    Shortcut {
        sequence: "Ctrl+N"
        enabled: bar.listening
        onActivated: templates.open()
    }

    Shortcut {
        sequence: "Ctrl+O"
        enabled: bar.listening
        onActivated: bar.editor.chooseAndOpen()
    }

    Shortcut {
        sequence: "Ctrl+S"
        enabled: bar.listening
        onActivated: bar.editor.save()
    }

    Shortcut {
        sequence: "Ctrl+Shift+S"
        enabled: bar.listening
        onActivated: bar.editor.saveAsSource()
    }

    Shortcut {
        sequence: "Ctrl+M"
        enabled: bar.listening
        onActivated: bar.editor.saveAsMoment()
    }
}
