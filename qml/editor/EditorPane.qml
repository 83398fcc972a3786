pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Layouts
import Lockstep

// The scenario and what it includes, a tab for each file. forceActiveFocus() puts the cursor in the text.
FocusScope {
    id: pane

    required property Editor editor

    readonly property var files: Array.of("").concat(Array.from(editor.includes))
    readonly property string file: view ? view.file : ""
    property CodeView view: null

    // A file's view is made when it is first shown, and then kept for the sake of its history.
    function show(name: string): void {
        const known = Array.from(views.children).find(each => each.file === name && each.loaded);
        view = (known ?? viewMaker.createObject(views, {
                    "file": name
                })) as CodeView;
        view.refresh();
        view.focus = true;
    }

    function goTo(name: string, line: int, column: int): void {
        show(files.includes(name) ? name : "");
        view.goTo(line, column);
        view.forceActiveFocus();
    }

    function showError(): void {
        if (editor.checker.line > 0)
            goTo(editor.checker.file, editor.checker.line, editor.checker.column);
    }

    function startOver(): void {
        for (const each of Array.from(views.children)) {
            each.loaded = false; // destroy() takes effect later
            each.destroy();
        }
        show("");
    }

    function press(key: int, modifiers: int): bool {
        if (key === Qt.Key_F8) {
            showError();
        } else if (modifiers & Qt.ControlModifier && (key === Qt.Key_PageDown || key === Qt.Key_PageUp)) {
            show(files[(files.indexOf(file) + (key === Qt.Key_PageDown ? 1 : files.length - 1)) % files.length]);
        } else {
            // The text passes on a move that it cannot make, which must not step the scene.
            return view.activeFocus && [Qt.Key_Left, Qt.Key_Right, Qt.Key_Up, Qt.Key_Down, Qt.Key_Home, Qt.Key_End].includes(key);
        }
        return true;
    }

    implicitWidth: 520
    implicitHeight: 300
    Keys.onPressed: event => event.accepted = press(event.key, event.modifiers)
    onEditorChanged: {
        if (view && editor)
            startOver();
    }
    // A hidden item keeps the focus, and the page's keys would then be typed into the text.
    onVisibleChanged: {
        if (!visible)
            focus = false;
    }
    Component.onCompleted: show("")

    Connections {
        function onOpened(): void {
            pane.startOver();
        }

        function onReplaced(): void {
            pane.show("");
            if (pane.visible)
                pane.view.forceActiveFocus(); // so that Ctrl+Z works at once
        }

        function onSaved(): void {
            pane.view.refresh();
        }

        function onIncludesChanged(): void {
            if (pane.file !== "" && !Array.from(pane.editor.includes).includes(pane.file))
                pane.show("");
        }

        target: pane.editor
    }

    Component {
        id: viewMaker

        CodeView {
            id: made

            anchors.fill: parent
            editor: pane.editor
            visible: pane.view === made
        }
    }

    Card {
        anchors.fill: parent
        outline: pane.view && pane.view.activeFocus ? Theme.accent : Theme.line
    }

    ColumnLayout {
        anchors.fill: parent
        anchors.margins: Theme.groupGap
        spacing: Theme.itemGap

        Flickable {
            contentWidth: tabs.width
            clip: true
            boundsBehavior: Flickable.StopAtBounds
            Layout.fillWidth: true
            Layout.preferredHeight: tabs.height

            Segmented {
                id: tabs

                objectName: "files"
                labels: pane.files.map(name => name || pane.editor.title)
                hints: [pane.editor.path]
                current: pane.files.indexOf(pane.file)
                onChosen: index => {
                    pane.show(pane.files[index]);
                    pane.view.forceActiveFocus();
                }
            }
        }

        Item {
            id: views

            Layout.fillWidth: true
            Layout.fillHeight: true
        }

        Banner {
            text: pane.editor.recoveryFailure === "" ? "" : qsTr("Your changes would not survive a crash, so save them soon. %1").arg(pane.editor.recoveryFailure)
            Layout.fillWidth: true
        }

        Rectangle {
            color: Theme.line
            implicitHeight: 1
            Layout.fillWidth: true
        }

        StatusLine {
            checker: pane.editor.checker
            help: pane.view ? pane.view.help : ""
            place: pane.view ? qsTr("Line %1, column %2").arg(pane.view.line).arg(pane.view.column) : ""
            Layout.fillHeight: false
            Layout.leftMargin: Theme.itemGap
            Layout.rightMargin: Theme.itemGap
            onErrorWanted: pane.showError()
        }
    }
}
