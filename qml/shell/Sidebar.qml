import QtQuick
import QtQuick.Layouts
import Lockstep

Rectangle {
    id: sidebar

    signal keysWanted
    signal presentingWanted

    implicitWidth: 178
    color: Theme.card

    Rectangle {
        anchors.right: parent.right
        width: 1
        height: parent.height
        color: Theme.line
    }

    ColumnLayout {
        anchors.fill: parent
        anchors.margins: 10
        spacing: 2

        Row {
            spacing: 8
            Layout.margins: 8
            Layout.bottomMargin: 0

            Image {
                width: 26
                height: 26
                source: "../icons/lockstep.png"
                smooth: true
            }

            Words {
                text: "Lockstep"
                font.pixelSize: 20
                font.weight: Font.Bold
            }
        }

        Scroller {
            objectName: "pages"
            Layout.fillWidth: true
            Layout.fillHeight: true
            Layout.leftMargin: -4
            Layout.rightMargin: -8
            Layout.bottomMargin: 4

            Repeater {
                model: App.pages

                SidebarEntry {
                    width: parent ? parent.width : 0
                }
            }
        }

        Words {
            text: App.usableCpus
            font.pixelSize: 13
            font.weight: Font.DemiBold
            Layout.leftMargin: 8
        }

        Note {
            text: App.processor
            wrapMode: Text.Wrap
            Layout.fillWidth: true
            Layout.leftMargin: 8
            Layout.bottomMargin: 10
        }

        PushButton {
            text: "Present"
            hint: "Full screen, in large type. Page Down and Page Up step, and Esc leaves (F11)"
            Layout.fillWidth: true
            Layout.leftMargin: 4
            Layout.rightMargin: 4
            onClicked: sidebar.presentingWanted()
        }

        RowLayout {
            spacing: 6
            Layout.margins: 4

            PushButton {
                text: Theme.dark ? "Light" : "Dark"
                hint: "Change the theme"
                Layout.fillWidth: true
                onClicked: Theme.dark = !Theme.dark
            }

            PushButton {
                text: "Keys"
                hint: "List the keys (F1)"
                Layout.fillWidth: true
                onClicked: sidebar.keysWanted()
            }
        }
    }
}
