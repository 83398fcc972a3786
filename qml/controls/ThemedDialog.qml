pragma ComponentBehavior: Bound
import QtQuick
import QtQuick.Templates as T
import Lockstep

// Qt's Dialog, asking a question in the middle of its parent. The first answer is the default, and Esc gives the
// last. The owner sets `visible`.
T.Dialog {
    id: dialog

    property string text: ""
    property list<string> answers
    readonly property Item focusedNow: parent ? parent.Window.activeFocusItem : null

    signal answered(int index)

    function focusOn(index: int): void {
        if (visible && buttons.count > 0)
            buttons.itemAt((index + buttons.count) % buttons.count)?.forceActiveFocus();
    }

    x: parent ? Math.round((parent.width - width) / 2) : 0
    y: parent ? Math.round((parent.height - height) / 2) : 0
    width: Math.min(480, parent ? parent.width - 2 * Theme.inset : 0)
    implicitHeight: column.height + topPadding + bottomPadding
    padding: Theme.sectionGap
    modal: true
    focus: true
    closePolicy: T.Popup.NoAutoClose
    scale: Theme.zoom
    transformOrigin: T.Popup.TopLeft
    onOpened: focusOn(0)
    onAnswersChanged: focusSoon.start()
    onFocusedNowChanged: {
        if (visible && !activeFocus)
            focusSoon.start();
    }

    T.Overlay.modal: Rectangle {
        color: Theme.shade
    }

    background: Card {
    }

    Column {
        id: column

        objectName: dialog.objectName
        width: dialog.availableWidth
        spacing: Theme.inset
        Keys.onEscapePressed: dialog.answered(dialog.answers.length - 1)

        FocusReturn {
            id: focusReturn

            popup: dialog
        }

        // A page that opens behind the dialog may take the focus. It gets it once the question is answered.
        Timer {
            id: focusSoon

            interval: 0
            onTriggered: {
                if (dialog.visible && !dialog.activeFocus && dialog.focusedNow)
                    focusReturn.before = dialog.focusedNow;
                dialog.focusOn(0);
            }
        }

        Words {
            width: column.width
            text: dialog.title
            font.pixelSize: Theme.headingFont
            font.weight: Font.Bold
            wrapMode: Text.Wrap
            maximumLineCount: 3
            elide: Text.ElideRight
        }

        Words {
            width: column.width
            bottomPadding: Theme.itemGap
            text: dialog.text
            wrapMode: Text.Wrap
            maximumLineCount: 12
            elide: Text.ElideRight
            Accessible.role: Accessible.StaticText
            Accessible.name: text
        }

        Row {
            anchors.right: column.right
            spacing: Theme.groupGap

            Repeater {
                id: buttons

                model: dialog.answers.length

                PushButton {
                    required property int index

                    text: dialog.answers[index] ?? ""
                    primary: index === 0
                    onClicked: dialog.answered(index)
                    Keys.onTabPressed: dialog.focusOn(index + 1)
                    Keys.onRightPressed: dialog.focusOn(index + 1)
                    Keys.onBacktabPressed: dialog.focusOn(index - 1)
                    Keys.onLeftPressed: dialog.focusOn(index - 1)
                }
            }
        }
    }
}
