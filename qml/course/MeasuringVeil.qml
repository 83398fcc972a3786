import QtQuick
import Lockstep

// Covers the page while a lesson measures, since drawing it would take CPU time from the threads.
Rectangle {
    id: veil

    readonly property LessonPlayer lesson: App.classroom.lesson

    visible: lesson.measuring
    color: Theme.window

    MouseArea {
        anchors.fill: parent
        hoverEnabled: true
    }

    Column {
        anchors.centerIn: parent
        spacing: Theme.padding

        Words {
            text: qsTr("Measuring real threads on this machine")
            font.pixelSize: Theme.titleFont
            font.weight: Font.Bold
        }

        Box {
            width: parent.width
            height: 10
            radius: 5
            color: Theme.line

            Box {
                width: Math.max(10, parent.width * veil.lesson.percent / 100)
                height: 10
                radius: 5
                color: Theme.accent
            }
        }

        Words {
            text: qsTr("The animation waits, so that they have the CPUs to themselves.")
            color: Theme.muted
        }
    }
}
