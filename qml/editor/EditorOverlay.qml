import QtQuick
import Lockstep

// What the editor puts over its parent: questions, the offer of text kept from a crash, and a place to drop
// files. It must be visible whenever the window may be closed, since closing asks.
Item {
    id: overlay

    required property Editor editor
    property bool takesDrops: true
    readonly property bool asking: editor.question.open

    function answerOffer(index: int): void {
        if (index === 0)
            editor.restoreRecovered();
        else if (index === 1)
            editor.discardRecovered();
        else
            editor.postponeRecovered();
    }

    anchors.fill: parent

    DropArea {
        id: target

        anchors.fill: parent
        enabled: overlay.takesDrops && !dialog.visible
        onEntered: drag => drag.accepted = drag.hasUrls
        onDropped: drop => {
            // A scenario may be dragged along with its includes.
            const urls = Array.from(drop.urls).map(url => url.toString());
            drop.accept(Qt.CopyAction); // after a move, the file manager would delete it
            overlay.editor.openFile(urls.find(url => /\.(c|litmus|lockstep)$/i.test(url)) ?? urls[0]);
        }
    }

    Rectangle {
        objectName: "drop target"
        anchors.fill: parent
        visible: target.containsDrag
        color: Theme.shade

        Card {
            anchors.centerIn: parent
            width: invitation.width + 2 * Theme.gutter
            height: invitation.height + 2 * Theme.sectionGap
            outline: Theme.accent
            outlineWidth: 2

            Words {
                id: invitation

                anchors.centerIn: parent
                text: qsTr("Drop a .c, .litmus or .lockstep file to open it")
                font.pixelSize: Theme.headingFont
                font.weight: Font.DemiBold
            }
        }
    }

    ThemedDialog {
        id: dialog

        objectName: "question"
        visible: overlay.asking || overlay.editor.recoverable
        title: overlay.asking ? overlay.editor.question.title : qsTr("Bring back your unsaved text?")
        text: overlay.asking ? overlay.editor.question.text : overlay.editor.recoveryOffer
        answers: overlay.asking ? overlay.editor.question.answers : [qsTr("Restore"), qsTr("Delete it"), qsTr("Ask next time")]
        onAnswered: index => overlay.asking ? overlay.editor.question.answer(index) : overlay.answerOffer(index)
    }
}
