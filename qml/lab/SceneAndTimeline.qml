import QtQuick
import QtQuick.Layouts
import Lockstep

// The scene, the sentence that tells its latest step, and the timeline.
ColumnLayout {
    id: view

    required property Player player
    property Component scene
    property Component legend

    spacing: Theme.gap

    Card {
        id: card

        Layout.fillWidth: true
        Layout.fillHeight: true

        Slot {
            objectName: "scene"
            anchors.fill: parent
            anchors.margins: Theme.padding
            anchors.topMargin: Theme.inset
            anchors.bottomMargin: narration.height + 2 * Theme.gap
            component: view.scene
        }

        Box {
            id: narration

            readonly property int type: Math.round(Math.max(Theme.bodyFont, Math.min(width / 56, view.height / 36, Theme.titleFont)))

            anchors.left: parent.left
            anchors.right: parent.right
            anchors.bottom: parent.bottom
            anchors.margins: Theme.gap
            height: Math.round(type * 3.3)
            radius: 7
            color: Theme.well

            Box {
                x: Theme.groupGap
                y: Theme.groupGap
                width: 4
                height: parent.height - 2 * Theme.groupGap
                visible: view.player.actor >= 0
                radius: 2
                color: Theme.threadColour(view.player.actorHue)
            }

            Words {
                objectName: "narration"
                anchors.fill: parent
                anchors.leftMargin: Theme.sectionGap
                anchors.rightMargin: Theme.gutter
                text: view.player.narration
                font.pixelSize: narration.type
                wrapMode: Text.Wrap
                verticalAlignment: Text.AlignVCenter
                Accessible.role: Accessible.StaticText
                Accessible.name: text
            }

            ExportButton {
                anchors.right: parent.right
                anchors.bottom: parent.bottom
                anchors.margins: Theme.labelGap
                subject: card
                title: App.session.title
                onClicked: view.player.playing = false // so that no token is caught on its way
            }
        }
    }

    TimelineCard {
        readonly property real wanted: 58 + view.player.lanes * Math.max(19, view.height / 32)

        player: view.player
        legend: view.legend
        Layout.fillWidth: true
        Layout.preferredHeight: Math.round(Math.min(wanted, view.height * (Theme.bare ? 0.29 : 0.34)))
    }
}
