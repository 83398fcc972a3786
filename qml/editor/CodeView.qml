import QtQuick
import QtQuick.Controls.Basic
import Lockstep

// One file's text, with its own cursor and its own history to undo.
FocusScope {
    id: view

    required property Editor editor
    required property string file // an include's path, or "" for the scenario

    readonly property alias text: edit.text
    readonly property int line: code.live.lineAt(edit.cursorPosition)
    readonly property int column: code.live.columnAt(edit.cursorPosition)
    readonly property string help: code.live.helpAt(edit.cursorPosition) || code.live.helpAt(edit.cursorPosition - 1)
    readonly property rect caret: boxAt(edit.cursorPosition)

    // An error in an include marks the scenario's #include line too.
    readonly property bool holdsError: editor.checker.file === file
    readonly property int errorLine: !editor.checker.current ? 0 : holdsError ? editor.checker.line : file === "" ? editor.checker.mainLine : 0

    property bool loaded: false

    function boxAt(position: int): rect {
        return edit.positionToRectangle(code.live.nearest(position));
    }

    function boxOf(row: int, place: int): rect {
        return boxAt(code.live.positionOf(row, place));
    }

    // An include that has no edits may have changed on disk, and an exercise can replace the scenario's text.
    function refresh(): void {
        const fresh = editor.textOf(file);
        const hasHistory = loaded;
        const cursor = edit.cursorPosition;
        loaded = false;
        if (!hasHistory) {
            edit.text = fresh;
            code.layOutLeftToRight();
        } else if (fresh !== code.text()) {
            code.replaceAll(fresh);
            edit.cursorPosition = code.nearest(cursor);
        }
        loaded = true;
    }

    function goTo(row: int, place: int): void {
        edit.cursorPosition = code.positionOf(row, place);
        revealSoon.start(); // even if the cursor was there already
    }

    function reveal(): void {
        const box = boxAt(edit.cursorPosition);
        const within = (now, start, end, room, whole) => Math.max(0, Math.min(Math.max(now, end - room), start, whole - room));
        flick.contentX = within(flick.contentX, box.x - 30, box.x + 30, flick.width, edit.width);
        flick.contentY = within(flick.contentY, box.y - box.height, box.y + 2 * box.height, flick.height, edit.height);
    }

    function paste(): void {
        const refusal = code.paste(edit.selectionStart, edit.selectionEnd);
        if (refusal !== "")
            editor.complain(qsTr("Nothing was pasted"), refusal);
    }

    // The keys that a plain TextEdit lacks, or would get wrong in C.
    function press(event: KeyEvent): bool {
        const control = (event.modifiers & Qt.ControlModifier) !== 0;
        const start = edit.selectionStart;
        const end = edit.selectionEnd;
        if (event.matches(StandardKey.Paste))
            paste();
        else if (control && event.key === Qt.Key_Y)
            edit.redo();
        else if (control && event.key === Qt.Key_Slash)
            code.toggleComment(start, end);
        else if (control)
            return false;
        else if (event.key === Qt.Key_Return || event.key === Qt.Key_Enter)
            code.breakLine(start, end);
        else if (event.key === Qt.Key_Backtab || (event.key === Qt.Key_Tab && event.modifiers & Qt.ShiftModifier))
            code.unindent(start, end);
        else if (event.key === Qt.Key_Tab)
            code.indent(start, end);
        else if (event.text === "}")
            code.closeBrace(start, end);
        else if (event.key === Qt.Key_PageUp || event.key === Qt.Key_PageDown)
            turnPage(event.key === Qt.Key_PageUp ? -1 : 1, (event.modifiers & Qt.ShiftModifier) !== 0);
        else
            return false;
        return true;
    }

    function turnPage(direction: int, selecting: bool): void {
        const position = code.positionOf(line + direction * Math.floor(flick.height / caret.height), column);
        if (selecting)
            edit.moveCursorSelection(position, TextEdit.SelectCharacters);
        else
            edit.cursorPosition = position;
    }

    Component.onCompleted: {
        code.attach(edit.textDocument, Theme.syntax);
        refresh();
    }

    CodeText {
        id: code
    }

    // After an edit the text has its new size only later.
    Timer {
        id: revealSoon

        interval: 0
        onTriggered: view.reveal()
    }

    FontMetrics {
        id: metrics

        font: edit.font
    }

    Gutter {
        id: gutter

        height: view.height
        textEdit: edit
        codeText: code
        scrolled: flick.contentY
        current: view.line
        marked: view.errorLine
    }

    Flickable {
        id: flick

        objectName: "code scroller"
        anchors.fill: parent
        anchors.leftMargin: gutter.width
        contentWidth: edit.width
        contentHeight: edit.height
        clip: true
        boundsBehavior: Flickable.StopAtBounds

        ScrollBar.vertical: CodeScrollBar {
        }

        ScrollBar.horizontal: CodeScrollBar {
        }

        Rectangle {
            visible: view.activeFocus && edit.selectionStart === edit.selectionEnd
            y: view.caret.y
            width: edit.width
            height: view.caret.height
            color: Theme.well
        }

        Rectangle {
            id: wash

            readonly property rect start: view.boxOf(view.errorLine, view.editor.checker.column)
            readonly property rect end: view.boxOf(view.errorLine, view.editor.checker.column + view.editor.checker.length)

            visible: view.errorLine > 0
            y: start.y
            width: edit.width
            height: start.height
            color: Theme.dangerWash

            Rectangle {
                objectName: "underline"
                visible: view.holdsError
                x: wash.start.x
                y: wash.height - height
                width: Math.max(wash.end.x - x, metrics.averageCharacterWidth)
                height: 2
                color: Theme.danger
            }
        }

        TextEdit {
            id: edit

            objectName: "code"
            // Reading implicitWidth would have the whole text laid out twice at every key.
            width: Math.max(contentWidth + leftPadding + rightPadding, flick.width)
            height: Math.max(contentHeight + topPadding + bottomPadding, flick.height)
            padding: Theme.itemGap
            rightPadding: Theme.gutter
            bottomPadding: Theme.padding
            focus: true
            activeFocusOnTab: true
            textFormat: TextEdit.PlainText
            horizontalAlignment: TextEdit.AlignLeft
            selectByMouse: true
            persistentSelection: true
            color: Theme.text
            selectionColor: Theme.accent
            selectedTextColor: Theme.textOnAccent
            font.family: Theme.mono
            font.pixelSize: Theme.bodyFont
            font.preferShaping: false // no ligatures: != is two characters
            tabStopDistance: 4 * metrics.averageCharacterWidth
            Accessible.role: Accessible.EditableText
            Accessible.name: qsTr("Source of %1").arg(view.file || view.editor.title)
            Accessible.description: qsTr("Tab indents. Press Esc to leave the text.")
            Keys.onPressed: event => event.accepted = view.press(event)
            onCursorPositionChanged: revealSoon.start()
            onTextChanged: {
                if (view.loaded)
                    view.editor.setText(view.file, code.text());
            }

            HoverHandler {
                id: hover
            }

            TapHandler {
                acceptedButtons: Qt.RightButton
                onTapped: eventPoint => {
                    edit.forceActiveFocus();
                    menu.x = eventPoint.position.x;
                    menu.y = eventPoint.position.y;
                    menu.open();
                }
            }

            // It lies over the kernel name that the pointer is on.
            Item {
                id: name

                readonly property int start: hover.hovered ? code.live.nameStartAt(edit.positionAt(hover.point.position.x - metrics.averageCharacterWidth / 2, hover.point.position.y)) : -1
                readonly property rect box: view.boxAt(Math.max(start, 0))

                visible: start >= 0
                x: box.x
                y: box.y
                width: view.boxAt(code.live.nameEndAt(Math.max(start, 0))).x - x
                height: box.height

                Hint {
                    text: code.live.helpAt(name.start)
                }
            }

            ThemedMenu {
                id: menu

                width: 160
                labels: [qsTr("Undo"), qsTr("Redo"), qsTr("Cut"), qsTr("Copy"), qsTr("Paste"), qsTr("Select all")]
                onChosen: index => [edit.undo, edit.redo, edit.cut, edit.copy, view.paste, edit.selectAll][index]()
            }
        }
    }
}
