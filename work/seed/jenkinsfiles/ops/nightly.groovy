// Sets no option. A rule in the settings gives it the priority "background", so it goes last.
sleep 15
node('linux') { sleep 20 }
