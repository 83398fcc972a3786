import QtQuick
import Lockstep

// The lesson or the exercise in hand, beside the page that it drives.
Rectangle {
    id: panel

    readonly property Classroom room: App.classroom
    readonly property bool wanted: room.lesson.open || room.exercise.open

    function press(key: int, modifiers: int): bool {
        return room.lesson.open && lesson.press(key, modifiers);
    }

    visible: wanted
    color: Theme.card

    Rectangle {
        width: 1
        height: parent.height
        color: Theme.line
    }

    LessonPanel {
        id: lesson

        anchors.fill: parent
        anchors.margins: Theme.inset
        anchors.rightMargin: Theme.labelGap
        anchors.bottomMargin: Theme.bare ? Theme.sectionGap : Theme.inset // clear of the footer
        visible: panel.room.lesson.open
        lesson: panel.room.lesson
    }

    ExercisePanel {
        anchors.fill: lesson
        visible: panel.room.exercise.open
        exercise: panel.room.exercise
    }
}
