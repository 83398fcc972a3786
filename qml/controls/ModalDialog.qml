pragma ComponentBehavior: Bound
import QtQuick
import Lockstep

// A question over all that its parent holds. The first answer is the default, and Esc gives the last.
// The owner sets `visible`.
FocusScope {
    id: dialog

    property string title: ""
    property string text: ""
    property list<string> answers
    property Item focusedBefore: null
    readonly property Item focusedNow: Window.activeFocusItem

    signal answered(int index)

    function focusOn(index: int): void {
        if (visible && buttons.count > 0)
            buttons.itemAt((index + buttons.count) % buttons.count)?.forceActiveFocus();
    }

    // It waits for the window to be active, since only then is it known where to give the focus back.
    function takeFocus(): void {
        if (!visible || !focusedNow)
            return;
        if (!activeFocus)
            focusedBefore = focusedNow;
        focusOn(0);
    }

    anchors.fill: parent
    visible: false
    onAnswersChanged: focusSoon.start()
    onFocusedNowChanged: {
        if (visible && !activeFocus)
            focusSoon.start();
    }
    onVisibleChanged: {
        if (visible) {
            takeFocus();
        } else {
            focus = false;
            focusedBefore?.forceActiveFocus();
            focusedBefore = null;
        }
    }
    Keys.onPressed: event => {
        event.accepted = true; // no key reaches the page behind
        if (event.key === Qt.Key_Escape)
            answered(answers.length - 1);
    }

    Timer {
        id: focusSoon

        interval: 0
        onTriggered: dialog.takeFocus()
    }

    Rectangle {
        anchors.fill: parent
        color: Theme.shade
    }

    MouseArea {
        anchors.fill: parent
        acceptedButtons: Qt.AllButtons
        hoverEnabled: true
        onWheel: wheel => wheel.accepted = true
    }

    Card {
        anchors.centerIn: parent
        width: Math.min(480, dialog.width - 24)
        height: column.height + 44
        Accessible.role: Accessible.Dialog
        Accessible.name: dialog.title
        Accessible.description: dialog.text

        Column {
            id: column

            anchors.centerIn: parent
            width: parent.width - 48
            spacing: Theme.inset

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
}
